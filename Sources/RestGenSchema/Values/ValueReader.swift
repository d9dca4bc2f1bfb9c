import RestGenJSON

/// Has the wire's checker judge a default, an example or a fixture, and reports each fault at its node.
struct ValueReader {
    struct Reading {
        let json: JSONValue
        /// The fields that were absent and so take their own defaults.
        var defaultsUsed: [FieldSource] = []
    }

    let context: Context
    /// What the value is, to begin each message; nil to report nothing.
    let subject: String?
    /// Whether the value is a record for the mock, which keeps only what the model has.
    var isFixture: Bool = false
    /// A path that may be left out because the mock supplies its value.
    var assigned: JSONPath?

    func value(_ node: Node, as type: TypeReference) -> JSONValue? { read(node, as: context.api.shape(type))?.json }

    /// A default or an example, which may also be spelled as `transform` would read it. Nil for null.
    func literal(_ node: Node, as type: TypeReference, transform: TransformChain?) -> Reading? {
        let (silent, shape) = (ValueReader(context: context, subject: nil), context.api.shape(type))
        if case .custom(let name) = context.api.resolved(type).innermost, !name.isEmpty,
            ![[], [:]].contains(node.json), !node.isNull || !type.isOptional
        {
            report("a value of the Swift type \(name.quoted) cannot be written in a schema", at: node.location)
            return nil
        }
        let coded = transform?.needsSwift == false ? context.api.shape(type, through: transform) : nil
        let plain = coded.flatMap { silent.read(node, as: shape) == nil ? silent.read(node, as: $0) : nil }
        let reading = plain.flatMap { coded?.plain($0.json) }.map { Reading(json: $0) } ?? read(node, as: shape)
        return reading?.json.isNull == false ? reading : nil
    }

    func read(_ root: Node, as shape: Shape) -> Reading? {
        let respelling: ValueChecker.Respelling = { respelled(root[$0], as: $1) }
        let (result, found) = ValueChecker.run(as: .schema, types: definition, respelling: respelling) {
            let checked = try $0.check(root.json, as: shape)
            return (reading: Reading(json: checked.json, defaultsUsed: defaultsUsed(by: checked)), unread: $0.unread)
        }
        let faults = found.filter { if case .missing = $0.reason { $0.path != assigned?.steps } else { true } }
        guard let subject else { return faults.isEmpty ? result?.reading : nil }
        for (path, reason) in result?.unread ?? [] where isFixture {
            guard let node = root[path], !node.isNull else { continue }
            let place = JSONPath(steps: path).description.quoted
            context.reporter.warning("in \(subject), the mock drops \(place), since \(reason)", at: node.location)
        }
        report(faults, in: root)
        return faults.isEmpty ? result?.reading : nil
    }

    func report(_ fault: String, path: [JSONPath.Step] = [], at location: SourceLocation) {
        guard let subject else { return }
        let place = path.isEmpty ? "" : ", at \(JSONPath(steps: path).description.quoted)"
        context.reporter.error("in \(subject)\(place): \(fault)", at: location)
    }

    private func report(_ faults: [ValueFault], in root: Node) {
        var missing: [(object: [JSONPath.Step], keys: [String])] = []
        // Objects in which another fault accounts for what they lack.
        var excused: Set<[JSONPath.Step]> = []
        for fault in faults {
            let object = Array(fault.path.prefix(fault.owner?.depth ?? 0))
            let source = fault.owner.flatMap { context.objects[TypeID($0.type)] }
            var path = fault.path
            if case .outside(_, let levels) = fault.reason { path.removeLast(levels) }
            let node = root.nearest(path)
            var location = node.location
            func expected(_ what: String) -> String { "expected \(what), found \(node.summary)" }
            let message: String
            switch fault.reason {
            case .missing:
                if !missing.contains(where: { $0.object == object }) { missing.append((object, [])) }
                let key = JSONPath(steps: Array(path[object.count...])).description.quoted
                for index in missing.indices where missing[index].object == object { missing[index].keys.append(key) }
                continue
            case .scalar(.file, _): message = expected("no value, since a file has no written form")
            case .scalar(let scalar, _): message = expected(scalar.phrase)
            case .notList: message = expected("a list")
            case .notObject: message = expected("a map")
            case .outside(let isList, _):
                message = expected(isList ? "a list" : "a map")
                excused.insert(object)
            case .unlisted(let values):
                let listed = values.map { $0.string ?? $0.description }
                message =
                    node.text.map {
                        "\(node.summary) is not a listed value" + context.reporter.advice(for: $0, among: listed)
                    }
                    ?? expected("one of the enum's values")
            case .unreadable(let codec, let value):
                let steps = (source?.fields ?? []).flatMap { $0.field.transform?.steps ?? [] }
                let name = steps.first { $0.codec == codec }.map { " " + $0.transformer.name.quoted } ?? ""
                message = "the transformer\(name) cannot read \(value)"
            case .broken, .tooDeep: message = "the value " + fault.message
            case .unknownKey(let key, let keys):
                let renamed = path == object ? source?.fieldsByName[key]?.field.path.description : nil
                let advice =
                    renamed.map { "; on the wire it is \($0.quoted)" }
                    ?? context.reporter.suggestion(for: key, among: keys.sorted())
                if advice != nil { excused.insert(object) }
                message = "unknown key \(key.quoted)\(advice ?? "")"
                location = node.entries?.first { $0.key == key }?.location ?? location
            case .missingTag(let tag): message = expected("a map with the tag \(tag.quoted)")
            case .unknownTag(let names):
                path.removeLast()
                message =
                    node.text.map { "unknown variant \($0.quoted)" + context.reporter.advice(for: $0, among: names) }
                    ?? expected("the name of a variant")
            case .noVariant(let names): message = expected("a value that fits the variant \(names.alternatives)")
            }
            if !node.isInvalid { report(message, path: path, at: location) }
        }
        for (object, keys) in missing where !excused.contains(object) {
            let message = "\(keys.joined(separator: ", ")) \(keys.count == 1 ? "is" : "are") missing"
            report(message, path: object, at: root.nearest(object).location)
        }
    }

    /// A type as far as it is resolved. What an earlier fault has left open takes any value.
    private func definition(_ index: Int) -> Blueprint.Definition {
        guard let source = context.objects[TypeID(index)] else { return context.api.definition(of: TypeID(index)) }
        var object = Blueprint.Object(name: "", fields: [])
        object.extra = source.extra.map { context.api.shape($0) } ?? (source.isIncomplete ? .scalar(.json) : nil)
        object.fields = source.fields.filter(\.isPathKnown).map {
            var field = $0.field.wire
            // Defaults are read in no order, so null stands in for one.
            if $0.hasDefault || source.isIncomplete || context.isUnknown($0.field.type) { field.defaultValue = .null }
            return field
        }
        return .object(object)
    }

    /// An enum's case may go by its name, and YAML lets a string go without quotes. JSON does not.
    private func respelled(_ node: Node?, as shape: Shape) -> JSONValue? {
        guard let node, let text = node.text else { return nil }
        guard case .named(let index) = shape, case .enumeration(let listed) = context.api[TypeID(index)].definition
        else { return node.isNull || node.location.file.hasSuffix(".json") ? nil : .string(text) }
        return
            (listed.cases.first { $0.value == .string(text) }
            ?? listed.cases.first { $0.hasExplicitName && $0.name == text })?.value
    }

    private func defaultsUsed(by value: CheckedValue) -> [FieldSource] {
        switch value {
        case .plain: return []
        case .list(let items): return items.flatMap(defaultsUsed)
        case .map(let members): return members.map(\.value).flatMap(defaultsUsed)
        case .variant(_, _, let inner): return defaultsUsed(by: inner)
        case .object(let object):
            let own = (context.objects[TypeID(object.type)]?.fields ?? []).filter {
                guard $0.hasDefault, let given = object.given[$0.field.path] else { return $0.hasDefault }
                return given.isNull && !$0.field.type.isOptional
            }
            let inner = object.fields.compactMap { object.values[$0.name] } + object.extras.map(\.value)
            return inner.flatMap(defaultsUsed) + own
        }
    }
}
