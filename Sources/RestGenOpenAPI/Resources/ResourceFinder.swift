import RestGenSchema

/// Finds the paths that are shaped like a collection and its records.
struct ResourceFinder {
    /// The operations at one path, by method.
    private struct Place {
        let path: ResourcePath
        var operations: [String: DocumentOperation] = [:]
    }

    private let shapes: SchemaInspector
    private var places: [[String]: Place] = [:]
    private var order: [[String]] = []
    /// The paths of collections that a POST adds to, by their last word.
    private var creators: [String: [[String]]] = [:]
    private(set) var resources: [FoundResource] = []
    private(set) var passedOver: [KeylessCollection] = []

    init(_ operations: [DocumentOperation], shapes: SchemaInspector) {
        self.shapes = shapes
        for operation in operations.map(ResourceName.expanding) where Self.isPlain(operation) {
            let path = ResourcePath(of: operation)
            if places[path.segments] == nil { order.append(path.segments) }
            places[path.segments, default: Place(path: path)].operations.merge(
                [operation.method: operation], uniquingKeysWith: Self.preferred)
            if operation.method == "POST", path.segments.last?.contains("{") == false {
                creators[path.noun, default: []].append(path.segments)
            }
        }
        var found: [FoundResource] = []
        for place in order.compactMap({ places[$0] }) {
            if place.path.isMember {
                if let resource = keyed(place) { found.append(resource) }
            } else if place.path.segments.last?.contains("{") == false, places[place.path.segments + ["{}"]] == nil {
                if let resource = singleton(place) { found.append(resource) }
            }
        }
        resources = chosen(among: found)
        let models = Set(resources.map { shapes.identity($0.model) })
        passedOver.removeAll { models.contains(shapes.identity($0.model)) }
    }

    private static func isPlain(_ operation: DocumentOperation) -> Bool {
        operation.address.query.isEmpty && operation.stream == nil
            && operation.address.spans.keys.allSatisfy { operation.address.path.hasSuffix("/{\($0)}") }
            && operation.parameters.allSatisfy { $0.place != "path" || $0.node["style"]?.text ?? "simple" == "simple" }
    }

    private static func preferred(_ first: DocumentOperation, _ second: DocumentOperation) -> DocumentOperation {
        first.node["deprecated"]?.flag == true && second.node["deprecated"]?.flag != true ? second : first
    }

    /// The resource with the most actions has the schema's type. Another is kept if it has records of its own.
    private func chosen(among found: [FoundResource]) -> [FoundResource] {
        func rank(_ index: Int) -> (Int, Int, Int, Int) {
            let current: Int = found[index].actions.count { $0.operation.node["deprecated"]?.flag != true }
            return (found[index].key == nil ? 0 : 1, current, -found[index].collection.text.count, -index)
        }
        var owners: [Int: FoundResource] = [:]
        var claimed: Set<Int> = []
        var kept: [Int: FoundResource] = [:]
        for index in found.indices.sorted(by: { rank($0) > rank($1) }) {
            var resource = found[index]
            let operations = resource.actions.map(\.operation.index)
            guard claimed.isDisjoint(with: operations) else { continue }
            if let owner = owners[shapes.identity(resource.model)] {
                guard Self.isApart(resource, from: owner) else { continue }
                resource.isCopy = true
            } else {
                owners[shapes.identity(resource.model)] = resource
            }
            claimed.formUnion(operations)
            kept[index] = resource
        }
        return found.indices.compactMap { kept[$0] }
    }

    /// `/users/{id}/posts` and `/drafts` show records of `/posts`, and a copy of the type would hide that.
    private static func isApart(_ resource: FoundResource, from owner: FoundResource) -> Bool {
        guard resource.key != nil, resource.action("list") != nil else { return false }
        let (own, other) = (resource.collection, owner.collection)
        if own.scope.isEmpty && other.scope.isEmpty {
            return resource.action("create") != nil && own.noun != other.noun
        }
        let isNested = own.scope.starts(with: other.scope) || other.scope.starts(with: own.scope)
        return !isNested || resource.action("create") != nil && own.noun != other.noun
    }

    private mutating func keyed(_ member: Place) -> FoundResource? {
        var own = member.operations
        var collection = places[member.path.parent.segments]
        func replied(_ operation: DocumentOperation?) -> Node? {
            operation.flatMap { RecordReply($0, shapes: shapes)?.model }
        }
        // What a POST replies with may be a receipt, so the items of the list come before it.
        let listed = collection?.operations["GET"].flatMap { ListShape($0, shapes: shapes)?.item }
        let written: [Node?] = [collection?.operations["POST"], own["PATCH"], own["PUT"]].map(replied)
        let models: [Node?] = [replied(own["GET"]), listed] + written
        guard let model = models.compactMap({ $0 }).first,
            let properties = shapes.properties(model), !properties.isEmpty,
            let addressed = ["GET", "PATCH", "PUT", "DELETE", "POST"].compactMap({ own[$0] }).first
        else { return nil }
        if collection == nil, let home = home(of: model, outside: member.path) {
            collection = home
            own.merge(places[home.path.segments + ["{}"]]?.operations ?? [:], uniquingKeysWith: Self.preferred)
        }
        let outer = collection?.operations ?? [:]
        let finder = KeyFinder(model: model, properties: properties, operation: addressed, shapes: shapes)
        let key = finder.key
        let isInside = collection?.path.segments ?? member.path.parent.segments == member.path.parent.segments
        var resource = FoundResource(
            model: model, properties: properties,
            collection: isInside ? member.path.parent : collection?.path ?? member.path,
            suffix: ResourcePath.suffix(of: addressed), key: key, resourceName: finder.resourceName)
        if let operation = outer["GET"],
            let list = ListShape(operation, model: model, key: key?.name, shapes: shapes)
        {
            resource.list = list
            resource.actions.append(.init(name: "list", operation: operation))
        }
        add("get", own["GET"], to: &resource)
        add("create", outer["POST"], to: &resource)
        addChanges(own, to: &resource)
        // A reply that has no name and that only `get` gives is no evidence of a kind of record.
        let evidence = model !== shapes.core(model) ? ["list", "create", "get"] : ["list", "create"]
        guard resource.actions.contains(where: { evidence.contains($0.name) && $0.returnsRecord }) else { return nil }
        // A list with only an empty PUT or a DELETE is often of links to records that live elsewhere.
        guard resource.actions.contains(where: { $0.name != "list" && ($0.name != "replace" || $0.returnsRecord) })
        else { return nil }
        if let operation = own["DELETE"] {
            resource.actions.append(.init(name: "delete", operation: operation, returnsRecord: false))
        }
        guard resource.actions.count > 1 else { return nil }
        guard key == nil else { return resource }
        passedOver.append(
            KeylessCollection(resource, placeholder: finder.placeholder, unfit: finder.candidate, at: addressed))
        return nil
    }

    /// The one collection that makes the records of `member`: `/posts/{id}/comments` for `/comments/{id}`.
    private func home(of model: Node, outside member: ResourcePath) -> Place? {
        let homes = (creators[member.noun] ?? []).compactMap { places[$0] }.filter { place in
            let made = place.operations["POST"].flatMap { RecordReply($0, shapes: shapes) }
            return place.path.segments.starts(with: member.parent.scope)
                && made.map { shapes.identity($0.model) } == shapes.identity(model)
        }
        return homes.count == 1 ? homes[0] : nil
    }

    private func singleton(_ place: Place) -> FoundResource? {
        guard let get = place.operations["GET"], let model = RecordReply(get, shapes: shapes)?.model,
            let properties = shapes.properties(model), !properties.allSatisfy({ shapes.kind($0.schema) == "array" })
        else { return nil }
        var resource = FoundResource(
            model: model, properties: properties, collection: place.path, suffix: ResourcePath.suffix(of: get),
            key: nil)
        add("get", get, to: &resource)
        addChanges(place.operations.filter { $0.key != "POST" }, to: &resource)
        return resource.actions.count > 1 && resource.actions.allSatisfy(\.returnsRecord) ? resource : nil
    }

    /// A PUT is `replace` until `WritableFields` finds that it can be the update.
    private func addChanges(_ operations: [String: DocumentOperation], to resource: inout FoundResource) {
        add("update", operations["PATCH"], to: &resource)
        if resource.action("update") == nil, operations["PUT"] == nil {
            add("update", operations["POST"], to: &resource)
        }
        add("replace", operations["PUT"], to: &resource)
    }

    private func add(_ name: String, _ operation: DocumentOperation?, to resource: inout FoundResource) {
        guard let operation, name == "get" || operation.body != nil else { return }
        if let reply = RecordReply(operation, shapes: shapes),
            shapes.identity(reply.model) == shapes.identity(resource.model)
        {
            resource.actions.append(.init(name: name, operation: operation, envelope: reply.envelope))
        } else if name == "get" ? offers(resource.model, operation) : writes(resource, operation) {
            resource.actions.append(.init(name: name, operation: operation, returnsRecord: false))
        }
    }

    /// Whether an operation that does not reply with the record writes it all the same.
    private func writes(_ resource: FoundResource, _ operation: DocumentOperation) -> Bool {
        guard shapes.kind(operation.body?.schema) != "array" else { return false }
        if operation.successes.allSatisfy({ $0.payload == nil }) { return true }
        guard let sent = SentRecord(operation, model: resource.properties, shapes: shapes)?.properties,
            shapes.kind(operation.soleReply(shapes)) != "array"
        else { return false }
        let names = Set(resource.properties.map(\.name))
        return sent.count { names.contains($0.name) } * 2 > sent.count
    }

    /// Whether the reply is the record or something else, such as what is left of a deleted one.
    private func offers(_ model: Node, _ operation: DocumentOperation) -> Bool {
        let reply = operation.soleReply(shapes).flatMap(shapes.core)
        return (reply?["anyOf"] ?? reply?["oneOf"])?.items?.contains { shapes.core($0) === shapes.core(model) } ?? false
    }
}
