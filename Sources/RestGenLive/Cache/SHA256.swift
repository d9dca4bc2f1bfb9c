/// The hash of FIPS 180-4. CryptoKit is not on Linux.
enum SHA256 {
    /// The first 32 bits of the fractions of the cube roots of the first 64 primes.
    private static let rounds: [UInt32] = [
        0x428A_2F98, 0x7137_4491, 0xB5C0_FBCF, 0xE9B5_DBA5, 0x3956_C25B, 0x59F1_11F1, 0x923F_82A4, 0xAB1C_5ED5,
        0xD807_AA98, 0x1283_5B01, 0x2431_85BE, 0x550C_7DC3, 0x72BE_5D74, 0x80DE_B1FE, 0x9BDC_06A7, 0xC19B_F174,
        0xE49B_69C1, 0xEFBE_4786, 0x0FC1_9DC6, 0x240C_A1CC, 0x2DE9_2C6F, 0x4A74_84AA, 0x5CB0_A9DC, 0x76F9_88DA,
        0x983E_5152, 0xA831_C66D, 0xB003_27C8, 0xBF59_7FC7, 0xC6E0_0BF3, 0xD5A7_9147, 0x06CA_6351, 0x1429_2967,
        0x27B7_0A85, 0x2E1B_2138, 0x4D2C_6DFC, 0x5338_0D13, 0x650A_7354, 0x766A_0ABB, 0x81C2_C92E, 0x9272_2C85,
        0xA2BF_E8A1, 0xA81A_664B, 0xC24B_8B70, 0xC76C_51A3, 0xD192_E819, 0xD699_0624, 0xF40E_3585, 0x106A_A070,
        0x19A4_C116, 0x1E37_6C08, 0x2748_774C, 0x34B0_BCB5, 0x391C_0CB3, 0x4ED8_AA4A, 0x5B9C_CA4F, 0x682E_6FF3,
        0x748F_82EE, 0x78A5_636F, 0x84C8_7814, 0x8CC7_0208, 0x90BE_FFFA, 0xA450_6CEB, 0xBEF9_A3F7, 0xC671_78F2,
    ]

    /// The same of the square roots of the first 8 primes.
    private static let start: [UInt32] = [
        0x6A09_E667, 0xBB67_AE85, 0x3C6E_F372, 0xA54F_F53A, 0x510E_527F, 0x9B05_688C, 0x1F83_D9AB, 0x5BE0_CD19,
    ]

    /// In lowercase hexadecimal.
    static func digest(of text: String) -> String {
        var bytes = Array(text.utf8)
        let bitCount = UInt64(bytes.count) &* 8
        bytes.append(0x80)
        while bytes.count % 64 != 56 { bytes.append(0) }
        withUnsafeBytes(of: bitCount.bigEndian) { bytes += $0 }

        var state = start
        var words = [UInt32](repeating: 0, count: 64)
        for block in stride(from: 0, to: bytes.count, by: 64) {
            for index in 0..<16 {
                words[index] = bytes[(block + index * 4)...].prefix(4).reduce(0) { $0 << 8 | UInt32($1) }
            }
            compress(&words, into: &state)
        }
        return state.map { String(String(UInt64($0) | 1 << 32, radix: 16).dropFirst()) }.joined()
    }

    private static func compress(_ words: inout [UInt32], into state: inout [UInt32]) {
        for index in 16..<64 {
            let (far, near) = (words[index - 15], words[index - 2])
            let low: UInt32 = turn(far, 7) ^ turn(far, 18) ^ (far >> 3)
            let high: UInt32 = turn(near, 17) ^ turn(near, 19) ^ (near >> 10)
            words[index] = words[index - 16] &+ low &+ words[index - 7] &+ high
        }
        var (a, b, c, d, e, f, g, h) = (state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7])
        for (round, word) in zip(rounds, words) {
            let choice: UInt32 = (e & f) ^ (~e & g)
            let majority: UInt32 = (a & b) ^ (a & c) ^ (b & c)
            let mixedE: UInt32 = turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)
            let mixedA: UInt32 = turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)
            let sum: UInt32 = h &+ mixedE &+ choice &+ round &+ word
            (h, g, f, e, d, c, b, a) = (g, f, e, d &+ sum, c, b, a, sum &+ mixedA &+ majority)
        }
        for (index, word) in [a, b, c, d, e, f, g, h].enumerated() { state[index] &+= word }
    }

    private static func turn(_ word: UInt32, _ bits: UInt32) -> UInt32 { word &>> bits | word &<< (32 - bits) }
}
