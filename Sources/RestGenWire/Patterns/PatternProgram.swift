/// A pattern as instructions that look for it anywhere in a text of a known length. Counted repeats are written out.
struct PatternProgram {
    enum Instruction {
        /// Consumes a character of the class with this index, forwards or backwards.
        case take(Int, isBackward: Bool)
        case anchor(TextPattern.Anchor)
        /// Tries one way, and if that fails the other.
        case split(Int, Int)
        case jump(Int)
        /// The two ends of a loop's round. A round that has consumed nothing is the last.
        case enter
        case leave(exit: Int)
        /// Notes the position in a slot: twice a group's number for its start, and one more for its end.
        case save(Int)
        case reference(Int, ignoresCase: Bool, isBackward: Bool)
        /// These two run the instructions that follow as a search of their own, and go on at `exit`.
        case look(isWanted: Bool, exit: Int)
        case atomic(exit: Int)
        case accept
    }

    private static let sizeLimit: Int = 500_000

    private(set) var instructions: [Instruction] = [.split(3, 1), .take(0, isBackward: false), .jump(0)]
    private(set) var classes: [CharacterClass] = [.any]
    /// How many nodes were written out.
    private(set) var size: Int = 0
    let referencedGroups: Set<Int>
    private let textLength: Int

    /// Nil if the counts multiply too far.
    init?(_ pattern: TextPattern, textLength: Int) {
        (referencedGroups, self.textLength) = (pattern.referencedGroups, textLength)
        add(pattern.root, isBackward: false)
        instructions.append(.accept)
        if size > Self.sizeLimit { return nil }
    }

    private mutating func add(_ node: TextPattern.Node, isBackward: Bool) {
        size += 1
        guard size <= Self.sizeLimit else { return }
        switch node {
        case .characters(let set):
            instructions.append(.take(classes.count, isBackward: isBackward))
            classes.append(set)
        case .anchor(let anchor): instructions.append(.anchor(anchor))
        case .sequence(let nodes):
            for node in isBackward ? nodes.reversed() : nodes { add(node, isBackward: isBackward) }
        case .choice(let nodes):
            var jumps: [Int] = []
            for node in nodes.dropLast() {
                let split = reserve()
                add(node, isBackward: isBackward)
                jumps.append(reserve())
                instructions[split] = .split(split + 1, instructions.count)
            }
            if let last = nodes.last { add(last, isBackward: isBackward) }
            for jump in jumps { instructions[jump] = .jump(instructions.count) }
        case .repeated(let inner, let least, let most, let isLazy):
            add(repeating: inner, least: least, most: most, isLazy: isLazy, isBackward: isBackward)
        case .group(let inner, let number):
            let isKept = referencedGroups.contains(number)
            if isKept { instructions.append(.save(2 * number + (isBackward ? 1 : 0))) }
            add(inner, isBackward: isBackward)
            if isKept { instructions.append(.save(2 * number + (isBackward ? 0 : 1))) }
        case .reference(let number, let ignoresCase):
            instructions.append(.reference(number, ignoresCase: ignoresCase, isBackward: isBackward))
        case .atomic(let inner): add(search: inner, isBackward: isBackward) { .atomic(exit: $0) }
        case .look(let inner, let isBehind, let isWanted):
            add(search: inner, isBackward: isBehind) { .look(isWanted: isWanted, exit: $0) }
        }
    }

    private mutating func add(search node: TextPattern.Node, isBackward: Bool, head: (Int) -> Instruction) {
        let start = reserve()
        add(node, isBackward: isBackward)
        instructions.append(.accept)
        instructions[start] = head(instructions.count)
    }

    private mutating func add(repeating node: TextPattern.Node, least: Int, most: Int?, isLazy: Bool, isBackward: Bool)
    {
        var isOneCharacter = false
        if case .characters = node { isOneCharacter = true }
        for _ in 0..<min(least, isOneCharacter ? textLength + 1 : .max) {
            guard size <= Self.sizeLimit else { return }
            add(node, isBackward: isBackward)
        }
        var splits: [Int] = []
        // A bound that the text is too short to reach is no bound, so `{1,65535}` costs no more than `+`.
        if let most, most - least <= max(1, textLength) {
            while splits.count < most - least, size <= Self.sizeLimit {
                splits.append(reserve())
                add(node, isBackward: isBackward)
            }
        } else {
            splits.append(reserve())
            if !isOneCharacter { instructions.append(.enter) }
            add(node, isBackward: isBackward)
            if !isOneCharacter { instructions.append(.leave(exit: instructions.count + 2)) }
            instructions.append(.jump(splits[0]))
        }
        let exit = instructions.count
        for split in splits { instructions[split] = isLazy ? .split(exit, split + 1) : .split(split + 1, exit) }
    }

    /// The place of an instruction whose target is not known yet.
    private mutating func reserve() -> Int {
        instructions.append(.accept)
        return instructions.count - 1
    }
}
