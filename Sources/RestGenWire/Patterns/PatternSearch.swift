/// Runs a pattern's program by backtracking, but tries each split only once at each position, so that the time is in
/// step with the text. That does not hold with back references, where an outcome depends on what the groups took.
struct PatternSearch {
    /// A split at a position. `fresh` counts the open loop rounds that have consumed nothing yet.
    private struct State: Hashable {
        let split: Int32
        let position: Int32
        let fresh: UInt8
    }

    private enum Frame {
        /// A split whose second way is still to be tried.
        case open(State)
        /// A split of a nested search whose second way is being tried.
        case taken(State)
        case restore(slot: Int32, to: Int32)
    }

    /// With the steps, these bound the memory.
    private static let frameLimit: Int = 1 << 25
    private static let stateLimit: Int = 1 << 22

    /// What is left. Once it is not positive, the outcome means nothing.
    private(set) var steps: Int
    private let instructions: [PatternProgram.Instruction]
    private let classes: [CharacterClass]
    private let subject: PatternSubject
    private var frames: [Frame] = []
    /// Empty unless there are back references.
    private var slots: [Int]
    /// The states that were reached, as a bit for each of 64 positions.
    private var visited: [State: UInt64] = [:]
    /// Where nested searches ended, for the states on their way. Any other state that was reached has failed.
    private var ends: [State: Int] = [:]

    init(_ program: PatternProgram, in subject: PatternSubject, steps: Int) {
        (instructions, classes, self.subject, self.steps) = (program.instructions, program.classes, subject, steps)
        slots = Array(repeating: -1, count: program.referencedGroups.max().map { 2 * $0 + 2 } ?? 0)
    }

    /// The position at which the first match ends; nil if there is none.
    mutating func end(from first: Int, at start: Int, isNested: Bool) -> Int? {
        let base = frames.count
        var (next, position, fresh) = (first, start, UInt8(0))
        while steps > 0 {
            steps -= 1
            let (current, before) = (next, position)
            var holds = true
            next += 1
            switch instructions[current] {
            case .take(let set, let isBackward):
                holds = subject.has(classes[set], at: isBackward ? position - 1 : position)
                position += isBackward ? -1 : 1
            case .anchor(let anchor): holds = subject.has(anchor, at: position)
            case .split(let preferred, _):
                let state = State(split: Int32(current), position: Int32(position), fresh: fresh)
                if isNested, let end = ends[state] { return succeed(at: end, above: base) }
                holds = visit(state)
                if holds { frames.append(.open(state)) }
                next = preferred
            case .jump(let target): next = target
            case .enter: fresh += 1
            case .leave(let exit): if fresh > 0 { (next, fresh) = (exit, fresh - 1) }
            case .save(let slot):
                frames.append(.restore(slot: Int32(slot), to: Int32(slots[slot])))
                slots[slot] = position
            case .reference(let group, let ignoresCase, let isBackward):
                let (from, length) = (slots[2 * group], slots[2 * group + 1] - slots[2 * group])
                position += isBackward ? -length : length
                steps -= max(0, length)
                holds =
                    from >= 0 && length >= 0
                    && subject.repeats(from..<from + length, at: min(before, position), ignoringCase: ignoresCase)
            case .look(let isWanted, let exit):
                holds = (end(from: next, at: position, isNested: true) != nil) == isWanted
                next = exit
            case .atomic(let exit):
                if let end = end(from: next, at: position, isNested: true) { position = end } else { holds = false }
                next = exit
            case .accept: return isNested ? succeed(at: position, above: base) : position
            }
            if position != before { fresh = 0 }
            if holds { continue }
            guard let state = backtrack(above: base), case .split(_, let other) = instructions[Int(state.split)] else {
                return nil
            }
            if isNested { frames.append(.taken(state)) }
            (next, position, fresh) = (other, Int(state.position), state.fresh)
        }
        return nil
    }

    /// Whether the state is worth trying.
    private mutating func visit(_ state: State) -> Bool {
        if frames.count > Self.frameLimit || visited.count + ends.count > Self.stateLimit { steps = 0 }
        guard slots.isEmpty else { return true }
        let page = State(split: state.split, position: state.position >> 6, fresh: state.fresh)
        let (bits, bit) = (visited[page] ?? 0, 1 &<< UInt64(state.position & 63) as UInt64)
        visited[page] = bits | bit
        return bits & bit == 0
    }

    private mutating func backtrack(above base: Int) -> State? {
        while frames.count > base {
            switch frames.removeLast() {
            case .open(let state): return state
            case .taken: break
            case .restore(let slot, let position): slots[Int(slot)] = Int(position)
            }
        }
        return nil
    }

    /// Ends a nested search, whose other ways are then never tried.
    private mutating func succeed(at end: Int, above base: Int) -> Int {
        var kept: [Frame] = []
        for frame in frames[base...] {
            switch frame {
            case .open(let state), .taken(let state): if slots.isEmpty { ends[state] = end }
            case .restore: kept.append(frame)
            }
        }
        frames.replaceSubrange(base..., with: kept)
        return end
    }
}
