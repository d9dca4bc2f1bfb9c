/// A regular expression of the common kind, from which matching text can be made.
///
/// It matches by sets of positions, because a backtracking engine can take for ever over a near miss.
struct TextPattern {
    indirect enum Node {
        case characters(CharacterClass)
        case sequence([Node])
        case choice([Node])
        case repeated(Node, least: Int, most: Int?)
        case lookahead(Node, isWanted: Bool)
        case start, end, boundary
    }

    struct CharacterClass {
        var ranges: [ClosedRange<UInt32>]
        var isInverted: Bool = false

        func contains(_ scalar: UInt32) -> Bool {
            var index = ranges.count
            while index > 0 {
                index -= 1
                let range = ranges[index]
                if range.lowerBound <= scalar, scalar <= range.upperBound { return !isInverted }
            }
            return isInverted
        }

        /// What a sample may use: letters and digits if it has any, or with `isPlain` false all of ASCII.
        func members(isPlain: Bool) -> [UInt32] {
            var (visible, plain, scalar): ([UInt32], [UInt32], UInt32) = ([], [], 0x21)
            while scalar < 0x7F {
                if contains(scalar) {
                    visible.append(scalar)
                    if scalar &- 0x30 < 10 || (scalar | 0x20) &- 0x61 < 26 { plain.append(scalar) }
                }
                scalar += 1
            }
            if isPlain, !plain.isEmpty { return plain }
            if !visible.isEmpty { return visible }
            return contains(0x20) ? [0x20] : isInverted ? [] : ranges.flatMap { $0.prefix(26) }
        }
    }

    private let root: Node

    /// Nil for syntax beyond the common kind, such as a back reference.
    init?(_ text: String) {
        var parser = PatternParser(text)
        guard let root = parser.whole() else { return nil }
        self.root = root
    }

    /// Whether the pattern matches somewhere in the text.
    func matches(_ text: String) -> Bool { search(text) == true }

    /// The same, but nil if it takes too many steps to tell.
    func search(_ text: String) -> Bool? {
        var steps = 2_000_000
        return search(text, &steps)
    }

    private func search(_ text: String, _ steps: inout Int) -> Bool? {
        let scalars = text.unicodeScalars.map(\.value)
        let ends = Self.ends(of: root, from: Set(0...scalars.count), in: scalars, &steps)
        return steps > 0 ? !ends.isEmpty : nil
    }

    /// Matching text within the slot's lengths; nil if none was found.
    func sample(for slot: Slot) -> String? {
        let (shortest, longest) = (slot.constraints.minLength ?? 0, slot.constraints.maxLength ?? .max)
        var sampler = Sampler(dice: slot.dice)
        var stretch = slot.constraints.isUnique ? 8 : 5
        // The attempts share one allowance, or a long pattern that nothing matches would cost it 120 times.
        var steps = 500_000 + 200 * min(shortest, Slot.lengthLimit)
        for attempt in 0..<120 where steps > 0 {
            (sampler.scalars, sampler.steps) = ([], 0)
            (sampler.stretch, sampler.isPlain, sampler.isExact) = (stretch, attempt < 40, attempt < 20)
            sampler.ordinal = slot.constraints.isUnique && attempt < 20 ? slot.ordinal : nil
            sampler.append(root)
            guard sampler.steps < Sampler.stepLimit else { return nil }
            var text = ""
            text.unicodeScalars.append(contentsOf: sampler.scalars.compactMap(Unicode.Scalar.init))
            let length = sampler.scalars.count
            let padding = String(repeating: "x", count: max(0, shortest - length))
            // A pattern with few matches of its own may allow more text beside them.
            let mark = "-" + String(slot.ordinal, radix: 36) + padding
            let fillers = slot.constraints.isUnique && length + mark.count <= longest ? [mark, padding] : [padding]
            let candidates = fillers.flatMap { [text + $0, $0 + text] }
            if length <= longest, let match = candidates.first(where: { search($0, &steps) == true }) { return match }
            steps -= sampler.steps * 10
            if length < shortest { stretch = min(Slot.lengthLimit, stretch + max(1, (shortest - length) / 2)) }
            if length > longest { stretch = max(0, stretch - max(1, stretch / 4)) }
        }
        return nil
    }

    private static func ends(of node: Node, from starts: Set<Int>, in text: [UInt32], _ steps: inout Int) -> Set<Int> {
        steps -= starts.count
        guard steps > 0, !starts.isEmpty else { return [] }
        switch node {
        case .characters(let set):
            return Set(starts.filter { $0 < text.count && set.contains(text[$0]) }.map { $0 + 1 })
        case .sequence(let nodes): return nodes.reduce(starts) { ends(of: $1, from: $0, in: text, &steps) }
        case .choice(let nodes): return nodes.reduce([]) { $0.union(ends(of: $1, from: starts, in: text, &steps)) }
        case .lookahead(let inner, let isWanted):
            return starts.filter { ends(of: inner, from: [$0], in: text, &steps).isEmpty != isWanted }
        case .start: return starts.intersection([0])
        case .end: return starts.intersection([text.count])
        case .boundary:
            let isWord = { (index: Int) in text.indices.contains(index) && PatternParser.word.contains(text[index]) }
            return starts.filter { isWord($0 - 1) != isWord($0) }
        case .repeated(let inner, let least, let most):
            var fresh = starts
            for _ in 0..<least where !fresh.isEmpty { fresh = ends(of: inner, from: fresh, in: text, &steps) }
            var (all, count) = (fresh, least)
            while !fresh.isEmpty, count < most ?? .max {
                fresh = ends(of: inner, from: fresh, in: text, &steps).filter { !all.contains($0) }
                all.formUnion(fresh)
                count += 1
            }
            return all
        }
    }

    private struct Sampler {
        static let stepLimit: Int = 300_000

        var dice: Dice
        var scalars: [UInt32] = []
        var steps: Int = 0
        /// How many times more than it must a part is repeated: exactly, or at most.
        var stretch: Int = 0
        var isExact: Bool = true
        var isPlain: Bool = true
        /// Spelled out in the choices as digits, so that each ordinal gives other text.
        var ordinal: UInt64?

        mutating func append(_ node: Node) {
            steps += 1
            guard steps < Self.stepLimit else { return }
            switch node {
            case .characters(let set): append(oneOf: set.members(isPlain: isPlain))
            case .sequence(let nodes): for node in nodes { append(node) }
            case .choice(let nodes): append(nodes[choose(nodes.count)])
            case .repeated(let inner, let least, let most):
                var extra = isExact ? stretch : dice.below(stretch + 1)
                if case .characters = inner {} else if stretch <= 8 { extra = min(extra, 1) }
                let members: [UInt32]? =
                    if case .characters(let set) = inner { set.members(isPlain: isPlain) } else { nil }
                for _ in 0..<min(least + extra, most ?? .max) where steps < Self.stepLimit {
                    guard let members else {
                        append(inner)
                        continue
                    }
                    steps += 1
                    if steps < Self.stepLimit { append(oneOf: members) }
                }
            case .lookahead, .start, .end, .boundary: break
            }
        }

        private mutating func append(oneOf members: [UInt32]) {
            if !members.isEmpty { scalars.append(members[choose(members.count)]) }
        }

        private mutating func choose(_ count: Int) -> Int {
            guard let rest = ordinal else { return dice.below(count) }
            ordinal = rest / UInt64(count)
            return (Int(rest % UInt64(count)) + (count > 9 ? scalars.count * 7 : 0)) % count
        }
    }
}
