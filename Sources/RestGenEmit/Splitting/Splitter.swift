/// Deals sections out to files of about equal weight, such that a change to the schema moves few of them.
///
/// A section goes to the file that the hash of its name picks, or to a later one if that is full. The heaviest go
/// first, so those that find their file full are light ones.
enum Splitter {
    /// About 3,000 lines of models. Smaller files repeat more of the compiler's shared helper functions.
    private static let fileWeight: Int = 1000

    /// A power of two, so that the count seldom changes: when it does, every file is rewritten.
    static func fileCount(for sections: [Section]) -> Int {
        let total = sections.reduce(0) { $0 + $1.weight }
        var count = 1
        while count * fileWeight < total, count * 2 <= min(sections.count, GeneratorOptions.mostFiles) { count *= 2 }
        return count
    }

    /// The sections of each file, in the order that they came in.
    static func split(_ sections: [Section], into count: Int) -> [[Section]] {
        guard count > 1 else { return [sections] }
        let room = sections.reduce(0) { $0 + $1.weight } * 5 / (4 * count)
        let hashes = sections.map { $0.name.map(hash) ?? 0 }
        // Weights are compared roughly, so that one more field seldom changes the order.
        let ranks = sections.map { $0.name == nil ? 0 : $0.weight.leadingZeroBitCount }
        var loads = [Int](repeating: 0, count: count)
        var homes = [Int](repeating: 0, count: sections.count)
        for index in sections.indices.sorted(by: { (ranks[$0], hashes[$0], $0) < (ranks[$1], hashes[$1], $1) }) {
            let weight = sections[index].weight
            if sections[index].name != nil {
                let start = Int(hashes[index] % UInt64(count))
                let files = (start..<start + count).lazy.map { $0 % count }
                homes[index] =
                    files.first { loads[$0] == 0 || loads[$0] + weight <= room }
                    ?? files.min { loads[$0] < loads[$1] } ?? 0
            }
            loads[homes[index]] += weight
        }
        var files = [[Section]](repeating: [], count: count)
        for (section, home) in zip(sections, homes) { files[home].append(section) }
        return files
    }

    /// FNV-1a, which unlike `Hasher` is the same in every run. Its low bits alone mix poorly.
    private static func hash(_ name: String) -> UInt64 {
        var state: UInt64 = 0xCBF2_9CE4_8422_2325
        for byte in name.utf8 { state = (state ^ UInt64(byte)) &* 0x0100_0000_01B3 }
        return ((state ^ (state >> 32)) &* 0x9E37_79B9_7F4A_7C15) >> 32
    }
}
