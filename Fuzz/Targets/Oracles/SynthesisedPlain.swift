/// The generated `Plain` as a struct whose `Codable` the compiler writes.
struct SynthesisedPlain: Codable, Equatable {
    enum Level: String, Codable {
        case low, high
    }

    struct Piece: Codable, Equatable {
        let id: Int
        let name: String?
        let parts: [Piece]?

        init(_ part: Part) { (id, name, parts) = (part.id, part.name, part.parts?.map(Piece.init)) }
    }

    let text: String
    let count: Int
    let big: Int64?
    let ratio: Double
    let flag: Bool
    let note: String?
    let level: Level?
    let tags: [String]
    let scores: [String: Int]?
    let gaps: [Double?]?
    let parts: [Piece]?

    init(_ plain: Plain) {
        (text, count, big, ratio, flag) = (plain.text, plain.count, plain.big, plain.ratio, plain.flag)
        (note, tags, scores, gaps) = (plain.note, plain.tags, plain.scores, plain.gaps)
        level = plain.level.flatMap { Level(rawValue: $0.rawValue) }
        parts = plain.parts?.map(Piece.init)
    }
}
