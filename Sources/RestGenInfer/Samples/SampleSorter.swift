import RestGenJSON
import RestGenSchema

/// Tells records, lists, envelopes and databases apart, and gathers their values by subject.
struct SampleSorter {
    private static let unnamed: String = "Item"

    /// The subject of every sample that is not a database.
    private let name: String?
    private(set) var subjects: [SampledResource] = []
    private(set) var hasDatabase: Bool = false
    private(set) var remarks: [Remark] = []

    init(name: String?) { self.name = name }

    mutating func add(_ sample: Sample) throws(Diagnostic) {
        let documents = sample.documents
        let arePages = documents.allSatisfy { ($0.object.flatMap(Envelope.init)?.content ?? $0).array != nil }
        guard documents.count == 1 || arePages else {
            // Lines of records show no reply, so they say nothing about envelopes.
            let index = index(of: nil, in: sample, showing: .array(documents))
            subjects[index].batches += documents.map { $0.array ?? [$0] }
            return
        }
        for document in documents {
            let envelope = document.object.flatMap(Envelope.init)
            if let object = document.object, sample.isNamedAsDatabase || (envelope == nil && Self.isDatabase(object)) {
                try addDatabase(object, file: sample.path)
                continue
            }
            remarks += (envelope?.unread ?? []).map {
                Remark(
                    key: $0.key, value: $0.value, message: "lies beside the records, and the schema does not read it")
            }
            let content = envelope?.content ?? document
            let index = index(of: envelope, in: sample, showing: content)
            try add(content, under: envelope?.key, file: sample.path, to: index)
            subjects[index].path = subjects[index].path ?? envelope?.path
            if let envelope, content.array != nil, subjects[index].pagination == nil || envelope.hasNeighbour {
                subjects[index].pagination = envelope.pagination
            }
        }
    }

    /// Once every sample is in, a subject that nothing else has named takes its name from its path.
    mutating func nameByPaths() {
        for index in subjects.indices where name == nil && subjects[index].name == Self.unnamed {
            guard let last = subjects[index].path?.split(separator: "/").last else { continue }
            subjects[index].name = NameAllocator.type(Inflector.singular(String(last))) ?? Self.unnamed
        }
    }

    private static func isDatabase(_ object: JSONObject) -> Bool {
        object.allSatisfy { $0.key == "$schema" || $0.value.array != nil || $0.value.object != nil }
            && object.values.contains { $0[0]?.object != nil }
    }

    private mutating func addDatabase(_ object: JSONObject, file: String) throws(Diagnostic) {
        hasDatabase = true
        for (key, value) in object where key != "$schema" {
            if !subjects.contains(where: { $0.collection == key }) {
                let name = NameAllocator.type(value.array == nil ? key : Inflector.singular(key)) ?? Self.unnamed
                subjects.append(SampledResource(name: name, file: file, collection: key))
            }
            guard let index = subjects.firstIndex(where: { $0.collection == key }) else { continue }
            try add(value, under: nil, file: file, to: index)
        }
    }

    private mutating func index(of envelope: Envelope?, in sample: Sample, showing content: JSONValue) -> Int {
        let ownName = NameAllocator.declaredType(of: content.array ?? [content])
        let hints = [envelope?.subject, ownName, sample.subject].compactMap { $0.map(Inflector.singular) }
        let name = ([self.name].compactMap { $0 } + hints).compactMap(NameAllocator.type).first ?? Self.unnamed
        if let index = subjects.firstIndex(where: { $0.name == name }) { return index }
        subjects.append(SampledResource(name: name, file: sample.path))
        return subjects.count - 1
    }

    private mutating func add(_ content: JSONValue, under key: String?, file: String, to index: Int) throws(Diagnostic)
    {
        let slot: WritableKeyPath<SampledResource, SampledResource.Wrapping?> = content.array == nil ? \.one : \.many
        if let earlier = subjects[index][keyPath: slot], earlier.key != key {
            let places = [key, earlier.key].map { $0.map { "under '\($0)'" } ?? "with no envelope" }
            throw Diagnostic(
                .error,
                "this has \(subjects[index].name) \(places[0]), but '\(earlier.file)' has it \(places[1]); "
                    + "infer the two separately", at: SourceLocation(file: file))
        }
        subjects[index][keyPath: slot] = SampledResource.Wrapping(key: key, file: file)
        subjects[index].batches.append(content.array ?? [content])
    }
}
