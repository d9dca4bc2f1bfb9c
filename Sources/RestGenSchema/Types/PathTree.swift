import RestGenJSON

/// The wire paths of one recipe, merged by their common steps.
final class PathTree {
    private(set) var children: [JSONPath.Step: PathTree] = [:]
    /// The fields whose paths end here. They are never in one model, draft or patch together.
    private(set) var fields: [FieldSource] = []
    /// The first field on the model, on the draft and on the patch whose path goes on from here.
    private var passing: [FieldSource] = []
    private(set) var isArray = false

    /// Adds a field, or says why its path cannot be written beside the others.
    func insert(_ source: FieldSource, at path: JSONPath) -> String? {
        var tree = self
        for (depth, step) in path.steps.enumerated() {
            let isIndex = if case .index = step { true } else { false }
            if let other = tree.passing.first, tree.isArray != isIndex {
                let place = depth == 0 ? "the record" : Self.quoted(path, depth)
                return "\(source.field.name.quoted) treats \(place) as \(isIndex ? "an array" : "an object"), but "
                    + "\(other.field.name.quoted) treats it as \(isIndex ? "an object" : "an array")"
            }
            if !source.field.isReadOnly, let other = tree.fields.first(where: { Self.meet($0, source) }) {
                return "\(source.field.name.quoted) lies inside \(Self.quoted(path, depth)), which is the whole of "
                    + "\(other.field.name.quoted); make it 'readOnly'"
            }
            tree.isArray = isIndex
            if !tree.passing.contains(where: { Self.shapes($0) == Self.shapes(source) }) { tree.passing.append(source) }
            let child = tree.children[step] ?? PathTree()
            tree.children[step] = child
            tree = child
        }
        if let other = tree.fields.first(where: { Self.meet($0, source) }) {
            return "\(source.field.name.quoted) and \(other.field.name.quoted) both use the wire key "
                + "\(path.description.quoted); only a 'readOnly' and a 'writeOnly' field can share one"
        }
        if let other = tree.passing.first(where: { !$0.field.isReadOnly && Self.meet($0, source) }) {
            return "\(other.field.name.quoted) lies inside \(path.description.quoted), which is the whole of "
                + "\(source.field.name.quoted); make it 'readOnly'"
        }
        tree.fields.append(source)
        return nil
    }

    /// One bit each for the model, the draft and the patch.
    private static func shapes(_ source: FieldSource) -> Int {
        (source.field.isOnModel ? 1 : 0) | (source.field.isOnDraft ? 2 : 0) | (source.field.isOnPatch ? 4 : 0)
    }

    private static func meet(_ left: FieldSource, _ right: FieldSource) -> Bool { shapes(left) & shapes(right) != 0 }

    private static func quoted(_ path: JSONPath, _ steps: Int) -> String {
        JSONPath(steps: Array(path.steps.prefix(steps))).description.quoted
    }
}
