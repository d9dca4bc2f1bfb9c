/// Finds what a shape holds, at any depth, that makes its type differ between replies and requests.
final class SideDifferences {
    struct Found: OptionSet {
        let rawValue: UInt8

        /// A property that is read-only or write-only.
        static let oneWay: Found = Found(rawValue: 1)
        /// A property that can be null as well as absent.
        static let clearable: Found = Found(rawValue: 2)
        /// A file, or a value that an empty string clears.
        static let form: Found = Found(rawValue: 4)
    }

    private let reader: ShapeReader
    /// Keeps each shape, so that no other can take its identity.
    private var known: [ObjectIdentifier: (shape: SchemaShape, found: Found)] = [:]

    init(reader: ShapeReader) { self.reader = reader }

    func of(_ root: SchemaShape) -> Found {
        if let known = known[ObjectIdentifier(root)] { return known.found }
        var holders: [ObjectIdentifier: [ObjectIdentifier]] = [:]
        known[ObjectIdentifier(root)] = (root, own(root))
        var pending = [root]
        while let shape = pending.popLast() {
            for schema in shape.children {
                let child = reader.view(of: schema).shape
                holders[ObjectIdentifier(child), default: []].append(ObjectIdentifier(shape))
                guard known[ObjectIdentifier(child)] == nil else { continue }
                known[ObjectIdentifier(child)] = (child, own(child))
                pending.append(child)
            }
        }
        var changed = Array(holders.keys)
        while let child = changed.popLast() {
            guard let found = known[child]?.found, !found.isEmpty else { continue }
            for holder in holders[child] ?? [] where known[holder]?.found.isSuperset(of: found) == false {
                known[holder]?.found.formUnion(found)
                changed.append(holder)
            }
        }
        return known[ObjectIdentifier(root)]?.found ?? []
    }

    private func own(_ shape: SchemaShape) -> Found {
        var found: Found = shape.scalar == "file" || shape.nonEmpty != nil ? .form : []
        for property in shape.properties ?? [] {
            let view = reader.view(of: property.schema)
            if view.isReadOnly || view.isWriteOnly { found.insert(.oneWay) }
            if view.isNullable, !property.isRequired { found.insert(.clearable) }
        }
        return found
    }
}
