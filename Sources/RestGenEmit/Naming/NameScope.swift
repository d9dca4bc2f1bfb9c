import RestGenSchema

/// Gives distinct identifiers to the names of one Swift scope. The result does not depend on their order.
struct NameScope {
    struct Request {
        /// The name in the schema.
        var name: String
        /// The schema's `swiftName`.
        var override: String?
        /// The identifier to use unless it is taken, if not the name's usual one.
        var preferred: String?
        var location: SourceLocation
    }

    private(set) var taken: Set<String> = []
    /// A note for each renaming, and an error for each `swiftName` that cannot be used.
    private(set) var diagnostics: [Diagnostic] = []
    private let reserved: Set<String>
    /// For a scope of types, the API's name, which a clashing type takes as a prefix.
    private let typePrefix: String?

    init(reserved: Set<String>, typePrefix: String? = nil) {
        self.reserved = reserved
        self.typePrefix = typePrefix
    }

    func isFree(_ name: String) -> Bool {
        !taken.contains(name) && !reserved.contains(name) && !(typePrefix != nil && ReservedNames.isRuntimeName(name))
    }

    mutating func reserve(_ names: some Sequence<String>) { taken.formUnion(names) }

    /// Takes the first free candidate, or else the last one with a number.
    mutating func claim(_ candidates: String...) -> String { claim(candidates) }

    /// Names all requests, and gives their identifiers in the same order.
    mutating func assign(_ requests: [Request]) -> [String] {
        if let names = assignUsualNames(requests) { return names }
        var names: [String?] = requests.map { request in request.override.flatMap { claim(override: $0, request) } }
        let bases = requests.map { $0.preferred ?? usual($0.name) }
        var counts: [String: Int] = [:]
        for index in requests.indices where names[index] == nil { counts[bases[index], default: 0] += 1 }
        var losers: [Int] = []
        for index in requests.indices where names[index] == nil {
            let (request, base) = (requests[index], bases[index])
            if isFree(base), counts[base] == 1 || base.utf8.elementsEqual(request.name.utf8) {
                names[index] = claim(base)
                if !Identifier.isValid(request.name), isRespelled(request.name) {
                    note(request, base, "it is no identifier")
                }
            } else {
                losers.append(index)
            }
        }
        losers.sort { requests[$0].name.utf8.lexicographicallyPrecedes(requests[$1].name.utf8) }
        for index in losers {
            let (request, base) = (requests[index], bases[index])
            let escape = typePrefix.map { $0 + base } ?? base + "Value"
            let isTwin = counts[base, default: 0] > 1 && request.preferred == nil
            let spellings = isTwin ? Identifier.distinguished(request.name, startsUpper: typePrefix != nil) : []
            let name = claim(spellings + (isTwin && isFree(base) ? [base] : []) + [escape])
            names[index] = name
            if name != base { note(request, name, isTwin ? "another name also gives '\(base)'" : "'\(base)' is taken") }
        }
        return names.map { $0 ?? "" }
    }

    /// The common case, in which each name gets its usual identifier and there is nothing to note. Else nil.
    private mutating func assignUsualNames(_ requests: [Request]) -> [String]? {
        var (names, index) = ([String](), 0)
        while index < requests.count {
            let request = requests[index]
            let name = request.preferred ?? usual(request.name)
            guard request.override == nil, isFree(name), Identifier.isValid(request.name) || !isRespelled(request.name)
            else {
                for name in names { taken.remove(name) }
                return nil
            }
            taken.insert(name)
            names.append(name)
            index += 1
        }
        return names
    }

    private func usual(_ name: String) -> String {
        typePrefix == nil ? Identifier.lowerCamel(name) : Identifier.upperCamel(name)
    }

    /// Whether the identifier is more than the name's words run together.
    private func isRespelled(_ name: String) -> Bool {
        usual(name).lowercased() != Words.split(name).joined().lowercased()
    }

    private mutating func claim(_ candidates: [String]) -> String {
        var name = candidates.first(where: isFree) ?? candidates.last ?? ""
        let stem = name
        var number = 1
        while taken.contains(name) || reserved.contains(name) {
            number += 1
            name = "\(stem)\(stem.last?.isNumber == true ? "_" : "")\(number)"
        }
        taken.insert(name)
        return name
    }

    private mutating func claim(override name: String, _ request: Request) -> String? {
        let isKeyword = typePrefix != nil && ReservedNames.keywords.contains(name)
        let fault: String? =
            if !Identifier.isValid(name) || name.hasPrefix("__") || isKeyword {
                "is not a Swift identifier"
            } else if taken.contains(name) {
                "is already the name of something else here"
            } else if !isFree(name) {
                "is a name that Swift or the generated code needs"
            } else {
                nil
            }
        guard let fault else { return claim(name) }
        diagnostics.append(Diagnostic(.error, "swiftName \(StringLiteral.quoted(name)) \(fault)", at: request.location))
        return nil
    }

    private mutating func note(_ request: Request, _ name: String, _ reason: String) {
        let message = "\(StringLiteral.quoted(request.name)) is '\(name)' in Swift, since \(reason)"
        diagnostics.append(Diagnostic(.note, message, at: request.location))
    }
}
