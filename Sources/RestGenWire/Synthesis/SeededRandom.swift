/// SplitMix64, with draws of its own, since the standard library's may change between releases.
struct SeededRandom {
    private var state: UInt64

    init(seed: UInt64, _ label: String, salt: Int) {
        state = seed ^ 0xCBF2_9CE4_8422_2325
        // Unoptimised, as in the plugin's tool, a loop over scalars is many times quicker than one over `utf8`.
        for scalar in label.unicodeScalars {
            if scalar.isASCII {
                mix(UInt64(scalar))
            } else {
                for byte in scalar.utf8 { mix(UInt64(byte)) }
            }
        }
        state = next() &+ UInt64(truncatingIfNeeded: salt)
        state = next()
    }

    private mutating func mix(_ byte: UInt64) { state = (state ^ byte) &* 0x0100_0000_01B3 }

    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var mixed = (state ^ (state &>> 30)) &* 0xBF58_476D_1CE4_E5B9
        mixed = (mixed ^ (mixed &>> 27)) &* 0x94D0_49BB_1331_11EB
        return mixed ^ (mixed &>> 31)
    }

    /// From 0 up to but not including `count`; 0 if that is no range.
    mutating func below(_ count: Int) -> Int { count > 0 ? Int(next() % UInt64(count)) : 0 }

    mutating func pick(_ words: [String]) -> String { words.isEmpty ? "" : words[below(words.count)] }
}
