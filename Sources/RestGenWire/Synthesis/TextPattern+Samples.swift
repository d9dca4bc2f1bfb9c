extension TextPattern {
    /// Matching text within the request's lengths; nil if none was found.
    func sample(for request: SampleRequest) -> String? {
        let (shortest, longest) = (request.constraints.minLength ?? 0, request.constraints.maxLength ?? .max)
        var sampler = Sampler(random: request.random)
        var stretch = request.constraints.isUnique ? 8 : 5
        // The attempts share one allowance, or a long pattern that nothing matches would cost it 120 times.
        var steps = 500_000 + 200 * min(shortest, SampleRequest.lengthLimit)
        for attempt in 0..<120 where steps > 0 {
            (sampler.scalars, sampler.groups, sampler.steps) = ([], [:], 0)
            (sampler.stretch, sampler.isPlain, sampler.isExact) = (stretch, attempt < 40, attempt < 20)
            sampler.ordinal = request.constraints.isUnique && attempt < 20 ? request.ordinal : nil
            sampler.append(root)
            guard sampler.steps < Sampler.stepLimit else { return nil }
            let text = String(String.UnicodeScalarView(sampler.scalars))
            let length = sampler.scalars.count
            let padding = String(repeating: "x", count: max(0, shortest - length))
            // A pattern with few matches of its own may allow more text beside them.
            let mark = "-" + String(request.ordinal, radix: 36) + padding
            let fillers = request.constraints.isUnique && length + mark.count <= longest ? [mark, padding] : [padding]
            let candidates = fillers.flatMap { [text + $0, $0 + text] }
            if length <= longest, let match = candidates.first(where: { matches($0, within: &steps) == true }) {
                return match
            }
            steps -= sampler.steps * 10
            if length < shortest { stretch = min(SampleRequest.lengthLimit, stretch + max(1, (shortest - length) / 2)) }
            if length > longest { stretch = max(0, stretch - max(1, stretch / 4)) }
        }
        return nil
    }

    private struct Sampler {
        static let stepLimit: Int = 300_000

        var random: SeededRandom
        var scalars: [Unicode.Scalar] = []
        var groups: [Int: Range<Int>] = [:]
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
            case .repeated(let inner, let least, let most, _):
                var extra = isExact ? stretch : random.below(stretch + 1)
                if case .characters = inner {} else if stretch <= 8 { extra = min(extra, 1) }
                let members: [Unicode.Scalar]? =
                    if case .characters(let set) = inner { set.members(isPlain: isPlain) } else { nil }
                for _ in 0..<min(least + extra, most ?? .max) where steps < Self.stepLimit {
                    guard let members else {
                        append(inner)
                        continue
                    }
                    steps += 1
                    if steps < Self.stepLimit { append(oneOf: members) }
                }
            case .group(let inner, let number):
                let start = scalars.count
                append(inner)
                groups[number] = start..<scalars.count
            case .reference(let number, _):
                let earlier = Array(scalars[groups[number] ?? 0..<0])
                steps += earlier.count
                scalars += earlier
            case .atomic(let inner): append(inner)
            case .look, .anchor: break
            }
        }

        private mutating func append(oneOf members: [Unicode.Scalar]) {
            if !members.isEmpty { scalars.append(members[choose(members.count)]) }
        }

        private mutating func choose(_ count: Int) -> Int {
            guard let rest = ordinal else { return random.below(count) }
            ordinal = rest / UInt64(count)
            return (Int(rest % UInt64(count)) + (count > 9 ? scalars.count * 7 : 0)) % count
        }
    }
}
