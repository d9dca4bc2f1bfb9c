import RestGenSchema

/// Gives each operation a group and a name.
enum OperationNamer {
    /// Past this many untagged operations, one list of them is of no use, and their paths group them.
    private static let ungroupedLimit = 30

    static func name(_ operations: inout [DocumentOperation]) {
        let groupsByPath = operations.count { $0.tags.isEmpty } > ungroupedLimit
        var spellings: [String: String] = [:]
        var (names, stems) = ([String?: TakenNames](), TakenNames())
        for index in operations.indices {
            let operation = operations[index]
            let title = OperationTitle(operation)
            let groupWords =
                title.group.isEmpty && groupsByPath ? Words.split(literals(operation).first ?? "") : title.group
            var group: String?
            if !groupWords.isEmpty {
                group = spellings[groupWords.joined().lowercased()] ?? upper(groupWords)
                spellings[groupWords.joined().lowercased()] = group
            }
            let words = title.words.isEmpty ? pathWords(operation) : title.words
            // `findAll` needs its class to make a name for a type, and `ListMemos` does not.
            let isPlain = words.joined().lowercased().contains(Inflector.singular(title.owner.joined().lowercased()))
            let long = isPlain ? words : title.owner + words
            let short = lower(dropping(groupWords, from: words))
            let isFree = names[group]?.contains(short) != true
            operations[index].group = group
            operations[index].name = names[group, default: TakenNames()].claim(isFree ? short : lower(long))
            operations[index].stem = stems.claim(upper(long))
        }
    }

    static func upper(_ words: [String]) -> String { Words.upperCamel(words) }

    static func lower(_ words: [String]) -> String {
        (words.first?.lowercased() ?? "") + upper(Array(words.dropFirst()))
    }

    /// `repos/get` and `ContainerList` repeat their groups, which the call already names.
    private static func dropping(_ group: [String], from words: [String]) -> [String] {
        guard !group.isEmpty, words.count > group.count, words[group.count].first?.isLetter == true else {
            return words
        }
        let (head, name) = (words.prefix(group.count).joined().lowercased(), group.joined().lowercased())
        return head == name || head + "s" == name ? Array(words.dropFirst(group.count)) : words
    }

    /// Whether a segment is `api` or a version, which say nothing of an operation.
    static func isPrefix(_ segment: Substring) -> Bool {
        segment == "api" || segment.drop { $0 == "v" }.first?.isNumber == true
    }

    private static func literals(_ operation: DocumentOperation) -> [String] {
        operation.address.path.split(separator: "/").filter { !isPrefix($0) && !$0.contains("{") }
            .map { String($0.prefix { $0 != "." }) }
    }

    private static func pathWords(_ operation: DocumentOperation) -> [String] {
        let last = operation.address.path.split(separator: "/").last
        let key = last?.first == "{" ? operation.address.placeholders.last.map { ["by"] + Words.split($0.name) } : nil
        return [operation.method.lowercased()] + literals(operation).flatMap(Words.split) + (key ?? [])
    }
}
