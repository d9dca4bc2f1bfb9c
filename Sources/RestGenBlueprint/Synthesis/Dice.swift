/// SplitMix64, with draws of its own, since the standard library's may change between releases.
struct Dice {
    private var state: UInt64

    init(seed: UInt64, _ label: String, salt: Int) {
        state = seed ^ 0xCBF2_9CE4_8422_2325
        for byte in label.utf8 { state = (state ^ UInt64(byte)) &* 0x0100_0000_01B3 }
        state = next() &+ UInt64(truncatingIfNeeded: salt)
        state = next()
    }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed >> 31)
    }

    /// From 0 up to but not including `count`; 0 if that is no range.
    mutating func below(_ count: Int) -> Int { count > 0 ? Int(next() % UInt64(count)) : 0 }

    mutating func pick(_ words: [String]) -> String { words.isEmpty ? "" : words[below(words.count)] }
}
