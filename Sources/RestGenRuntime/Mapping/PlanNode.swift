/// One place in a model's JSON: the fields that read it whole, and the places inside it.
final class PlanNode {
    /// A key of an object. It is plain data, so that the loops over it count no references.
    struct Member {
        /// `"key":`, escaped as the writer would.
        let label: UnsafePointer<UInt8>
        let labelLength: Int
        /// Not `.general` only if one field, and nothing else, reads this member.
        let inlineType: InlineType
        /// That field's index, or -1.
        let field: Int
        let mayBeAbsent: Bool
    }

    /// How many steps lead here.
    let depth: Int
    let fields: [Int]
    /// Every field at or below this place.
    let allFields: [Int]
    let keys: [String]
    let children: [PlanNode]
    let items: [(index: Int, node: PlanNode)]
    let members: UnsafeMutableBufferPointer<Member>
    /// Whether writing is a plain walk: objects all the way down, and one field at each end.
    let isPlain: Bool
    /// An open-addressed table of positions in `members`, with -1 for a free slot.
    private let slots: UnsafeMutableBufferPointer<Int32>

    init(_ entries: [(field: Int, steps: ArraySlice<JSONPath.Step>)], accesses: [any SlotAccess]) {
        var order: [JSONPath.Step] = []
        var groups: [JSONPath.Step: [(field: Int, steps: ArraySlice<JSONPath.Step>)]] = [:]
        for entry in entries {
            guard let step = entry.steps.first else { continue }
            if groups[step] == nil { order.append(step) }
            groups[step, default: []].append((entry.field, entry.steps.dropFirst()))
        }
        var (keys, children, items) = ([String](), [PlanNode](), [(index: Int, node: PlanNode)]())
        for step in order {
            let child = PlanNode(groups[step] ?? [], accesses: accesses)
            switch step {
            case .key(let key):
                keys.append(key)
                children.append(child)
            case .index(let index): items.append((index, child))
            }
        }
        (self.keys, self.children, self.items) = (keys, children, items)
        depth = entries.first?.steps.startIndex ?? 0
        fields = entries.filter(\.steps.isEmpty).map(\.field)
        allFields = entries.map(\.field)
        isPlain = items.isEmpty && (fields.isEmpty || entries.count == 1) && children.allSatisfy(\.isPlain)
        members = .allocate(capacity: keys.count)
        slots = .allocate(capacity: 1 << (Int.bitWidth - (keys.count * 2).leadingZeroBitCount + 1))
        slots.initialize(repeating: -1)
        for position in keys.indices { addMember(at: position, accesses: accesses) }
    }

    deinit {
        for member in members { member.label.deallocate() }
        members.deallocate()
        slots.deallocate()
    }

    /// The field that alone reads this place.
    var soleField: Int? { allFields.count == 1 ? fields.first : nil }

    /// The fields of each outermost array at or below this place.
    var arrayFields: [[Int]] { items.isEmpty ? children.flatMap(\.arrayFields) : [allFields] }

    /// The position in `members` of a key that has been read.
    @inline(__always)
    func position(of token: JSONReader.StringToken, in json: JSONReader) throws -> Int? {
        if token.hasEscapes { return keys.firstIndex(of: try json.text(of: token)) }
        let length = token.end &- token.start
        var slot = Self.hash(json.bytes + token.start, length)
        while true {
            let position = Int(slots[slot & (slots.count &- 1)])
            if position < 0 { return nil }
            let member = members[position]
            if member.labelLength == length &+ 3, json.matches(member.label + 1, count: length, at: token.start) {
                return position
            }
            slot &+= 1
        }
    }

    private func addMember(at position: Int, accesses: [any SlotAccess]) {
        var writer = JSONWriter()
        writer.string(keys[position])
        writer.literal(":")
        let label = UnsafeMutablePointer<UInt8>.allocate(capacity: writer.count)
        _ = UnsafeMutableBufferPointer(start: label, count: writer.count).initialize(from: writer.bytes)
        let sole = children[position].soleField
        let member = Member(
            label: label, labelLength: writer.count, inlineType: sole.map { accesses[$0].inlineType } ?? .general,
            field: sole ?? -1, mayBeAbsent: sole.map { accesses[$0].mayBeAbsent } ?? true)
        members.initializeElement(at: position, to: member)
        var slot = Self.hash(label + 1, writer.count - 3)
        while slots[slot & (slots.count - 1)] >= 0 { slot &+= 1 }
        slots[slot & (slots.count - 1)] = Int32(truncatingIfNeeded: position)
    }

    @inline(__always)
    private static func hash(_ key: UnsafePointer<UInt8>, _ length: Int) -> Int {
        guard length > 0 else { return 0 }
        return length &* 61 &+ Int(key[0]) &* 29 &+ Int(key[length &>> 1]) &* 7 &+ Int(key[length &- 1])
    }
}
