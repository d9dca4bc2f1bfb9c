/// Reads one model's JSON into slots, in one pass. It does not know the model's type, so none of its loops is generic.
final class SlotReader {
    let root: PlanNode
    /// The index of the field that keeps undeclared keys.
    let extra: Int?
    /// Whether each field has a key of its own, and no other key is kept.
    let isFlat: Bool
    private let fields: [(access: any SlotAccess, path: JSONPath?, name: String)]
    private let slots: UnsafeMutableBufferPointer<RESTSlots.Slot>
    private let byteCount: Int

    init(_ fields: [(access: any SlotAccess, path: JSONPath?, name: String)]) {
        self.fields = fields
        slots = .allocate(capacity: fields.count)
        // A flag for each slot comes first.
        var end = fields.count
        for (index, (access, _, _)) in fields.enumerated() {
            let offset = (end + access.alignment - 1) / access.alignment * access.alignment
            slots.initializeElement(at: index, to: RESTSlots.Slot(offset: offset, type: access.type))
            end = offset + access.size
        }
        byteCount = max(end, 1)
        let entries = fields.enumerated().compactMap { index, field in field.path.map { (index, $0.steps[...]) } }
        root = PlanNode(entries, accesses: fields.map(\.access))
        extra = fields.firstIndex { $0.access is any ExtraKeysAccess }
        isFlat = extra == nil && root.items.isEmpty && root.fields.isEmpty && root.members.allSatisfy { $0.field >= 0 }
    }

    deinit { slots.deallocate() }

    /// Empty slots, which must be given to `destroy`. Borrowing the stack would cost more, in generic closures.
    func makeSlots() -> RESTSlots {
        let base = UnsafeMutableRawPointer.allocate(byteCount: byteCount, alignment: 16)
        let flags = base.initializeMemory(as: Bool.self, repeating: false, count: slots.count)
        return RESTSlots(
            base: base, isFilled: UnsafeMutableBufferPointer(start: flags, count: slots.count),
            slots: UnsafeBufferPointer(slots))
    }

    /// Frees slots, and whatever is left in them.
    func destroy(_ target: borrowing RESTSlots) {
        for index in 0..<slots.count where target.isFilled[index] { fields[index].access.empty(target[index]) }
        target.base.deallocate()
    }

    /// Gives each empty slot its default. A mismatch is placed at `offset`.
    func complete(_ target: borrowing RESTSlots, at offset: Int) throws {
        for index in 0..<slots.count where !target.isFilled[index] {
            guard fields[index].access.fillMissing(target[index], isNull: false) else {
                throw Mismatch(
                    at: offset, expected: "a value", missing: fields[index].path ?? JSONPath(key: fields[index].name))
            }
            target.isFilled[index] = true
        }
    }

    /// Fills the slots of the fields that the JSON has. That of `extra` must be filled already.
    func read(into target: borrowing RESTSlots, from reader: inout WireReader) throws {
        try readInside(root, into: target, from: &reader, extra: extra)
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

    /// Fills the slots of a flat model's fields that the decoder has.
    func take(into target: borrowing RESTSlots, from decoder: any Decoder, nesting: Nesting) throws {
        let (container, inner) = (try decoder.container(keyedBy: JSONCodingKey.self), try nesting.deeper())
        for (name, member) in zip(root.keys, root.members) {
            let (key, slot) = (JSONCodingKey(name), target[member.field])
            target.isFilled[member.field] =
                try member.inlineType.take(into: slot, from: container, key: key, mayBeAbsent: member.mayBeAbsent)
                || fields[member.field].access.take(into: slot, from: container, key: key, nesting: inner)
        }
    }

    private func readInside(
        _ node: PlanNode, into target: borrowing RESTSlots, from reader: inout WireReader, extra: Int?
    ) throws {
        if node.items.isEmpty {
            try readObject(node, into: target, from: &reader, extra: extra)
        } else {
            try readArray(node, into: target, from: &reader)
        }
    }

    private func readObject(
        _ node: PlanNode, into target: borrowing RESTSlots, from reader: inout WireReader, extra: Int?
    ) throws {
        if try reader.skipEmptyList() { return }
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
            } else if target.isFilled[member.field] {
                try reader.json.skipValue()
            } else {
                if try !member.inlineType.read(into: target[member.field], from: &reader.json) {
                    try fields[member.field].access.read(into: target[member.field], from: &reader)
                }
                target.isFilled[member.field] = true
            }
            expected &+= 1
        }
    }

    @inline(__always)
    private func readUndeclared(
        _ token: JSONReader.StringToken, into target: borrowing RESTSlots, from reader: inout WireReader, extra: Int?
    ) throws {
        guard let extra, let access = fields[extra].access as? any ExtraKeysAccess else {
            return try reader.json.skipValue()
        }
        try access.readMember(reader.json.text(of: token), into: target[extra], from: &reader)
    }

    private func readArray(_ node: PlanNode, into target: borrowing RESTSlots, from reader: inout WireReader) throws {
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
    private func readPlace(_ node: PlanNode, into target: borrowing RESTSlots, from reader: inout WireReader) throws {
        let start = reader.valueStart()
        for index in node.fields where !target.isFilled[index] {
            reader.json.offset = start
            try fields[index].access.read(into: target[index], from: &reader)
            target.isFilled[index] = true
        }
        guard node.allFields.count > node.fields.count else {
            if reader.json.offset == start { try reader.json.skipValue() }
            return
        }
        reader.json.offset = start
        guard try reader.json.skipNull() else { return try readInside(node, into: target, from: &reader, extra: nil) }
        for index in node.allFields where !target.isFilled[index] {
            guard fields[index].access.fillMissing(target[index], isNull: true) else {
                let rest = fields[index].path?.steps.dropFirst(node.depth) ?? []
                throw Mismatch(at: start, expected: "a value", missing: JSONPath(steps: Array(rest)))
            }
            target.isFilled[index] = true
        }
    }
}
