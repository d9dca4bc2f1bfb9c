import Foundation

extension Data {
    var text: String { String(decoding: self, as: UTF8.self) }

    /// The first line and the rest, for a target that takes two texts.
    var halves: (first: String, second: String) {
        let first = prefix { $0 != 0x0A }
        return (first.text, dropFirst(first.count + 1).text)
    }
}
