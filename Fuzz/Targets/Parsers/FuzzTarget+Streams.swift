import Foundation

@testable import RestGenRuntime

extension FuzzTarget {
    /// In each framing, a stream gives the same items however it is split, and one that is cut gives the first of them.
    static let stream: FuzzTarget = FuzzTarget(
        name: "stream", maxLength: 200,
        words: ["data:", "id: ", "event:", "retry: ", "\r\n", "\n\n", "\u{FEFF}", "\u{1E}", "[DONE]", "\\\""],
        seeds: {
            [
                "\u{FEFF}retry: 5\r\n: c\rid: 1\nevent: e\ndata: a\ndata\n\ndata: é\r\r", "{\"a\":1}\r\n\n[2]\n3",
                "\u{1E}{\n\"a\": \"}\\\"\"\n}\n\u{1E}12\u{1E}true\n",
            ]
        },
        check: { data in
            for framing in ItemParser.Framing.allCases {
                let whole = try items(in: data, framing, pieces: max(1, data.count), finishes: true)
                for size in [1, 2 + data.count % 13] {
                    let split = try items(in: data, framing, pieces: size, finishes: true)
                    try require(split == whole, "pieces of \(size) bytes give \(whole), not \(split)")
                }
                let cut = try items(in: data.prefix(data.count * 2 / 3), framing, pieces: 5, finishes: false)
                try require(whole.starts(with: cut), "a cut stream gives the first of \(whole), not \(cut)")
            }
        })

    private static func items(in data: Data, _ framing: ItemParser.Framing, pieces size: Int, finishes: Bool) throws
        -> [String]
    {
        var (parser, found) = (ItemParser(framing), [String]())
        func note(_ items: [ItemParser.Item]) {
            found += items.map { "\($0.id as Any) \($0.name as Any) \($0.hasData) \(parser.text[$0.range])" }
        }
        for start in stride(from: 0, to: data.count, by: size) {
            var items: [ItemParser.Item] = []
            try parser.feed(data.dropFirst(start).prefix(size), to: &items)
            note(items)
        }
        guard finishes else { return found }
        var items: [ItemParser.Item] = []
        let isWhole = try parser.finish(isCertain: true, to: &items)
        note(items)
        return found + ["\(isWhole) \(parser.retry as Any)"]
    }
}
