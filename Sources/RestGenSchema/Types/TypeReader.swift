/// Reads the use of a type, hoisting any that is defined inline.
struct TypeReader {
    /// Where a type is used, which is all that an inline one has for a name.
    struct Site {
        var origin: TypeDeclaration.Origin
        var name: String
        var keys: KeyStyle
    }

    private static let synonyms: [String: ScalarType] = [
        "integer": .int, "boolean": .bool, "float": .double, "number": .double,
    ]

    let context: Context
    private var reporter: Reporter { context.reporter }

    /// Takes a name for an entry of `types` or `resources`.
    func declare(_ entry: Node.Entry, origin: TypeDeclaration.Origin) -> TypeID {
        if entry.key.isEmpty { reporter.error("a type's name cannot be empty", at: entry.location) }
        let id = add(name: entry.key, origin: origin, at: entry.location)
        context.names[entry.key] = id
        return id
    }

    /// The long form of whatever may be written as a type alone.
    func form(_ node: Node, _ vocabulary: Vocabulary) -> Form {
        node.entries == nil ? Form("type", node) : Form(node, vocabulary, reporter: reporter)
    }

    func describe(_ id: TypeID, from form: Form) {
        context.api.types[id.index].swiftName = reporter.name(form["swiftName"])
        context.api.types[id.index].xml = XMLNamingReader(reporter: reporter).root(form["xml"])
        context.api.types[id.index].doc = reporter.text(form["doc"])
        context.api.types[id.index].deprecation = reporter.deprecation(form["deprecated"])
    }

    func type(_ node: Node, at site: @autoclosure () -> Site) -> TypeReference {
        switch node.content {
        case .scalar(let text, let isPlain) where !(isPlain && text.isEmpty):
            return expression(text, node: node)
        case .sequence(let items) where items.count == 1:
            return limited(.list(type(items[0], at: site())), at: node.location)
        case .sequence:
            reporter.error(
                "a list type holds one type, as in [string]; for values write {enum: [a, b]}", at: node.location)
        case .mapping:
            let form = Form(node, .type, reporter: reporter)
            let type = type(in: form, at: site())
            if Self.definesType(form), case .named(let id) = type.unwrapped { describe(id, from: form) }
            return type
        case .scalar, .invalid:
            reporter.expected("a type", found: node)
        }
        return .unknown
    }

    /// The type of a long form: its `type`, or the definition that stands among its own keys.
    func type(in form: Form, at site: @autoclosure () -> Site, fallback: TypeReference? = nil) -> TypeReference {
        var result = fallback ?? .unknown
        if Self.definesType(form) {
            let site = site()
            let id = add(name: site.name, origin: site.origin, at: form.location)
            context.pendingTypes.append(Context.PendingType(id: id, form: form, keys: site.keys))
            result = .named(id)
        } else if let node = form.entry("type")?.value {
            // Of the keys of definitions, `definesType` has looked for all but these.
            if form.has("recipes") || form.has("closed") || form.has("tag") {
                DefinitionReader(context: context).refuseStrayKeys(in: form, allowing: nil)
            }
            result = type(node, at: site())
        } else if fallback == nil {
            reporter.missing(
                "expected one of the keys 'type', 'fields', 'enum' or 'oneOf'", in: form, at: form.location)
        }
        guard let node = form["optional"], let isOptional = reporter.bool(node) else { return result }
        if !isOptional, result.isOptional {
            reporter.error("'optional: false' contradicts the type \(context.quoted(result))", at: node.location)
        }
        return isOptional ? result.madeOptional : result
    }

    static func definesType(_ form: Form) -> Bool {
        form.has("fields") || form.has("enum") || form.has("oneOf") || form.has("extends") || form.has("extra")
    }

    /// Refuses a transformer's Swift type where no transformer can give it.
    func wireType(_ type: TypeReference, at location: SourceLocation) -> TypeReference {
        guard case .custom(let name) = context.api.resolved(type).innermost, !name.isEmpty else { return type }
        reporter.error(
            "\(name.quoted) is a Swift type with no wire form; it needs a 'transform' that gives it", at: location)
        return .unknown
    }

    /// The name of `type`, with an alias of an optional replaced so that the `?` shows.
    func reference(to id: TypeID) -> TypeReference {
        guard context.aliasDepths[id] != nil, case .alias(let target) = context.api[id].definition, target.isOptional
        else { return .named(id) }
        return target
    }

    func depth(of type: TypeReference) -> Int {
        guard case .named(let id) = type.innermost else { return type.depth }
        return type.depth + (context.aliasDepths[id] ?? 0)
    }

    func limited(_ type: TypeReference, at location: SourceLocation) -> TypeReference {
        guard depth(of: type) > Limits.depth else { return type }
        reporter.report(.tooDeep(at: location))
        return .unknown
    }

    func add(name: String, origin: TypeDeclaration.Origin, at location: SourceLocation) -> TypeID {
        let id = TypeID(context.api.types.count)
        // Until its definition is read it must be neither an alias nor unknown, for the aliases that name it.
        context.api.types.append(
            TypeDeclaration(id: id, name: name, origin: origin, definition: .object(ObjectType()), location: location))
        return id
    }

    private func expression(_ text: String, node: Node) -> TypeReference {
        if let known = context.spellings?[text] { return known }
        if let id = context.names[text] { return reference(to: id) }
        let expression: TypeExpression
        do {
            expression = try TypeExpression(text)
        } catch .malformed(let reason) {
            reporter.error("invalid type \(text.quoted): \(reason)", at: node.location)
            return .unknown
        } catch {
            reporter.report(.tooDeep(at: node.location))
            return .unknown
        }
        guard let named = lookUp(expression.name) else {
            var location = node.location
            location.column += expression.nameOffset + (node.plainText == nil ? 1 : 0)
            location.length = expression.name.unicodeScalars.count
            reportUnknown(expression.name, at: location)
            return TypeReference.unknown.wrapped(in: expression.containers)
        }
        if expression.name == "Date", named == .scalar(.date) {
            reporter.warning(
                "'Date' is read as 'date', a day with no time; write 'datetime' for Swift's Date", at: node.location)
        }
        let type = limited(named.wrapped(in: expression.containers), at: node.location)
        if type != .unknown { context.spellings?[text] = type }
        return type
    }

    private func lookUp(_ name: String) -> TypeReference? {
        if let id = context.names[name] { return reference(to: id) }
        let lowercased = name.lowercased()
        if let scalar = ScalarType(rawValue: lowercased) ?? Self.synonyms[lowercased] {
            if scalar == .file { context.usesFiles = true }
            return .scalar(scalar)
        }
        return context.swiftTypes.contains(name) ? .custom(name) : nil
    }

    /// Other languages' names, which are not accepted since none means quite the same.
    private static let foreignNames: [String: ScalarType] = [
        "timestamp": .datetime, "date-time": .datetime, "text": .string, "str": .string, "varchar": .string,
        "int8": .int, "int16": .int, "int32": .int, "uint": .int, "long": .int64, "bigint": .int64, "any": .json,
    ]

    private func reportUnknown(_ name: String, at location: SourceLocation) {
        let lowercased = name.lowercased()
        if StreamReader.opensStream(name) {
            return reporter.error(
                "a stream can only be the whole of a route's 'returns', as in 'returns: stream<T>'", at: location)
        }
        if lowercased.hasPrefix("optional<") {
            return reporter.error("unknown type \(name.quoted); write T? for an optional", at: location)
        }
        if ["list", "map", "array", "object"].contains(lowercased) || name.utf8.contains(where: "<>[]:,".utf8.contains)
        {
            reporter.error(
                "unknown type \(name.quoted); write list<T> for an array, map<T> for an object", at: location)
            return
        }
        if let meant = Self.foreignNames[lowercased], !reporter.isIncomplete {
            return reporter.error("unknown type \(name.quoted); did you mean '\(meant.rawValue)'?", at: location)
        }
        let builtIn = ScalarType.allCases.map(\.rawValue)
        context.undefined(
            "type", name, among: context.api.types.filter { !$0.isInline }.map(\.name) + builtIn, at: location)
    }
}
