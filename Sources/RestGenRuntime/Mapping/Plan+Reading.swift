extension Plan {
    /// The model under construction, and which of its fields are initialised.
    private struct Target {
        let model: UnsafeMutableRawPointer
        let isSet: UnsafeMutableBufferPointer<Bool>
    }

    /// Initialises every field of `model`, or throws and leaves none initialised.
    ///
    /// A field that the JSON lacks comes from `old` if there is one, else from `supplied`, else from its default.
    func read(
        into model: UnsafeMutableRawPointer, from reader: inout WireReader, old: UnsafeRawPointer?,
        isWhole: Bool = false,
        supplied: (keyPath: AnyKeyPath, value: Any)?
    ) throws {
        if let fault { throw fault }
        try withUnsafeTemporaryAllocation(of: Bool.self, capacity: fields.count) { isSet in
            isSet.initialize(repeating: false)
            let target = Target(model: model, isSet: isSet)
            let start = reader.valueStart()
            do {
                if let extra { try fill(extra, of: target, old: isWhole ? nil : old, supplied: nil, start: start) }
                try readInside(root, into: target, from: &reader, extra: extra)
                for index in 0..<fields.count where !isSet[index] {
                    let isCleared = isWhole && fields[index].path != nil && fields[index].access.mayBeAbsent
                    try fill(index, of: target, old: isCleared ? nil : old, supplied: supplied, start: start)
                }
            } catch {
                for index in fields.indices where isSet[index] {
                    fields[index].access.destroy(model + fields[index].offset)
                }
                throw error
            }
        }
    }

    /// Takes from a decoder only the keys that this plan reads.
    func gather(from decoder: any Decoder, nesting: Nesting) throws -> JSONValue {
        guard extra == nil, let container = try? decoder.container(keyedBy: JSONCodingKey.self) else {
            return try JSONValue(from: decoder, nesting: nesting)
        }
        let inner = try nesting.deeper()
        var members = JSONObject()
        for (key, child) in zip(root.keys, root.children) where container.contains(JSONCodingKey(key)) {
            let decoder = try container.superDecoder(forKey: JSONCodingKey(key))
            members[key] =
                try child.soleField.map { try fields[$0].access.gather(from: decoder, nesting: inner) }
                ?? JSONValue(from: decoder, nesting: inner)
        }
        return .object(members)
    }

    private func fill(
        _ index: Int, of target: Target, old: UnsafeRawPointer?, supplied: (keyPath: AnyKeyPath, value: Any)?,
        start: Int
    ) throws {
        let (access, offset) = (fields[index].access, fields[index].offset)
        if let old {
            access.initialize(target.model + offset, from: old + offset)
        } else if let supplied, supplied.keyPath == fields[index].keyPath,
            access.initialize(target.model + offset, to: supplied.value)
        {
        } else if !access.initializeMissing(target.model + offset, isNull: false) {
            throw Mismatch(
                at: start, expected: "a value", missing: fields[index].path ?? JSONPath(key: fields[index].name))
        }
        target.isSet[index] = true
    }

    private func readInside(_ node: PlanNode, into target: Target, from reader: inout WireReader, extra: Int?) throws {
        if node.items.isEmpty {
            try readObject(node, into: target, from: &reader, extra: extra)
        } else {
            try readArray(node, into: target, from: &reader)
        }
    }

    private func readObject(_ node: PlanNode, into target: Target, from reader: inout WireReader, extra: Int?) throws {
        try reader.open(.object)
        let members = node.members
        var expected = 0
        var isFirst = true
        while try reader.json.nextMember(isFirst: isFirst) {
            isFirst = false
            // Servers mostly send keys in the schema's order, so the next one is tried before any is looked up.
            let start = reader.valueStart()
            if expected < members.count,
                reader.json.matches(members[expected].label, count: members[expected].labelLength, at: start)
            {
                reader.json.offset = start &+ members[expected].labelLength
            } else {
                let token = try reader.json.key()
                guard let position = try node.position(of: token, in: reader.json) else {
                    try readUndeclared(token, into: target, from: &reader, extra: extra)
                    continue
                }
                expected = position
            }
            let member = members[expected]
            reader.keysUsed &+= 1
            if member.field < 0 {
                try readPlace(node.children[expected], into: target, from: &reader)
            } else if target.isSet[member.field] {
                try reader.json.skipValue()
            } else {
                if try !member.shortcut.read(into: target.model + member.offset, from: &reader.json) {
                    try fields[member.field].access.read(into: target.model + member.offset, from: &reader)
                }
                target.isSet[member.field] = true
            }
            expected &+= 1
        }
    }

    @inline(__always)
    private func readUndeclared(
        _ token: JSONReader.StringToken, into target: Target, from reader: inout WireReader, extra: Int?
    ) throws {
        guard let extra, let access = fields[extra].access as? any ExtraKeysAccess else {
            return try reader.json.skipValue()
        }
        try access.readMember(reader.json.text(of: token), into: target.model + fields[extra].offset, from: &reader)
    }

    private func readArray(_ node: PlanNode, into target: Target, from reader: inout WireReader) throws {
        try reader.expect(.array, "an array")
        guard reader.json.depth < reader.allowance else { throw Nesting.TooDeep() }
        let starts = try reader.json.itemOffsets()
        let end = reader.json.offset
        reader.json.depth += 1
        for (index, child) in node.items {
            let position = index < 0 ? starts.count + index : index
            guard starts.indices.contains(position) else { continue }
            reader.json.offset = starts[position]
            reader.keysUsed += 1
            try readPlace(child, into: target, from: &reader)
        }
        reader.json.depth -= 1
        reader.json.offset = end
    }

    /// Reads one value for each field that wants it whole, and once more for the fields inside it.
    private func readPlace(_ node: PlanNode, into target: Target, from reader: inout WireReader) throws {
        let start = reader.valueStart()
        for index in node.fields where !target.isSet[index] {
            reader.json.offset = start
            try fields[index].access.read(into: target.model + fields[index].offset, from: &reader)
            target.isSet[index] = true
        }
        guard node.allFields.count > node.fields.count else {
            if reader.json.offset == start { try reader.json.skipValue() }
            return
        }
        reader.json.offset = start
        guard try reader.json.skipNull() else { return try readInside(node, into: target, from: &reader, extra: nil) }
        for index in node.allFields where !target.isSet[index] {
            guard fields[index].access.initializeMissing(target.model + fields[index].offset, isNull: true) else {
                let rest = fields[index].path?.steps.dropFirst(node.depth) ?? []
                throw Mismatch(at: start, expected: "a value", missing: JSONPath(steps: Array(rest)))
            }
            target.isSet[index] = true
        }
    }
}
