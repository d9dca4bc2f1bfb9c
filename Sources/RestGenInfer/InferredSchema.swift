import RestGenJSON
import RestGenSchema

/// A schema drafted from samples, all of which decode under it.
package struct InferredSchema {
    /// The schema as YAML.
    package let text: String
    package let warnings: [Diagnostic]
    package let resourceCount: Int
    /// A note on each relation, with the evidence.
    package let relations: [Diagnostic]

    /// - Parameter name: Of the resource that the replies show or, for a database, of the API.
    package init(samples: [Sample], name: String? = nil) throws(Diagnostic) {
        var sorter = SampleSorter(name: name)
        for sample in samples { try sorter.add(sample) }
        sorter.nameByPaths()
        guard !sorter.subjects.isEmpty else {
            throw Diagnostic(.error, "there is no collection", at: SourceLocation(file: samples.first?.path ?? ""))
        }
        var draft = SchemaDraft(subjects: sorter.subjects)
        text = YAMLWriter.text(of: draft.document(name: sorter.hasDatabase ? name : nil))
        resourceCount = draft.resources.count
        relations = RelationInference.notes(on: draft.resources)
        let routeWarnings = draft.routes.map { subject, _ in
            Diagnostic(
                .warning,
                "\(subject.name) is a route and not a resource, since it is not records with a unique key such as 'id'",
                at: SourceLocation(file: subject.file))
        }
        warnings =
            samples.flatMap { $0.source.repeatedJSONKeys() } + routeWarnings
            + Remark.warnings(for: sorter.remarks + draft.remarks, in: samples)
    }
}
