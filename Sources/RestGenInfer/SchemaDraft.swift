import RestGenJSON
import RestGenSchema

/// Makes each subject a resource if it can be one and else a route, and puts the document together.
struct SchemaDraft {
    private(set) var resources: [ResourceDraft] = []
    private(set) var routes: [(subject: SampledResource, type: InferredType)] = []
    private var inference: TypeInference = TypeInference()
    private var typeNames: NameAllocator = NameAllocator()
    private var paths: NameAllocator = NameAllocator()

    init(subjects: [SampledResource]) {
        for var subject in subjects {
            let values = subject.values
            let records = values.compactMap(\.object)
            let isMap = !records.isEmpty && records.allSatisfy { MapDetection.keysAreData(in: [$0]) }
            // A database's singleton stays one whatever its keys, so that the mock can load it.
            if records.count == values.count, !isMap || (subject.collection != nil && subject.many == nil) {
                var (trial, names) = (inference, typeNames)
                let original = subject.name
                subject.name = names.claim(subject.name)
                if let resource = ResourceDraft(subject: subject, shape: trial.shape(of: records)) {
                    (inference, typeNames) = (trial, names)
                    resources.append(resource)
                    continue
                }
                subject.name = original
            }
            routes.append((subject, inference.type(of: values, key: subject.name)))
        }
        RelationInference.link(&resources)
    }

    var remarks: [Remark] { inference.remarks + resources.flatMap(\.remarks) }

    mutating func document(name: String?) -> JSONValue {
        var naming = TypeNaming(shapes: inference.shapes, taken: typeNames)
        for route in routes { naming.name(route.type, in: "API") }
        for resource in resources {
            for member in resource.shape.members { naming.name(member.type, in: resource.subject.name) }
        }
        let keys = (inference.shapes + resources.map(\.shape)).flatMap { $0.members.map(\.key) }
        let writer = DefinitionWriter(
            style: NameAllocator.style(of: Set(keys)), typeNames: naming.names, resources: resources)

        var api = JSONObject()
        api["name"] = name.map(JSONValue.string)
        if writer.style != .asWritten { api["keys"] = .string(writer.style.rawValue) }
        let types = naming.order.map { index in
            let name = naming.names[index]
            return (name, JSONValue.object(writer.definition(of: inference.shapes[index], named: name)))
        }
        let sections = [
            ("api", api), ("types", JSONObject(types)), ("resources", resourceSection(writer)),
            ("routes", routeSection(typeNames: naming.names)),
        ]
        return .object(JSONObject(sections.filter { !$1.isEmpty }.map { ($0, .object($1)) }))
    }

    private mutating func resourceSection(_ writer: DefinitionWriter) -> JSONObject {
        var section = JSONObject()
        for (index, resource) in resources.enumerated() {
            let subject = resource.subject
            let usual = subject.defaultPath(isList: resource.key != nil)
            let path = paths.claim(subject.shownPath ?? usual)
            var members: [(key: String, value: JSONValue)] = path == usual ? [] : [("path", .string(path))]
            members += subject.conventions
            members += writer.definition(of: resource.shape, named: subject.name, resource: resource)
            members += writer.relations(of: index)
            section[subject.name] = .object(JSONObject(members.map { ($0.key, $0.value) }))
        }
        return section
    }

    private mutating func routeSection(typeNames: [String]) -> JSONObject {
        var (section, names) = (JSONObject(), NameAllocator())
        for (subject, type) in routes {
            let isList = subject.many != nil || subject.one == nil
            let path = paths.claim(subject.shownPath ?? subject.defaultPath(isList: isList))
            let result = (isList ? .list(type) : type).text(names: typeNames, owner: subject.name)
            var route: JSONObject = ["route": "GET \(path)", "returns": .string(result)]
            for (key, value) in subject.conventions { route[key] = value }
            let name = isList ? "list" + Inflector.plural(subject.name) : "get" + subject.name
            section[names.claim(name)] = .object(route)
        }
        return section
    }
}
