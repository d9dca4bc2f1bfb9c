import RestGenJSON
import RestGenSchema

/// What one reply shows of its pages. It does not show its request, so the parameters are taken from its links, and
/// from the members that repeat them.
struct SampledPage {
    private let list: String
    private var members: [(clue: PageClue, value: JSONValue)] = []
    private var clues: [PageClue] { members.map(\.clue) }

    init(_ reply: JSONObject, list: String) {
        self.list = list
        gather(reply, at: [])
    }

    /// The URL of the next page, or else of the one before.
    var link: String? {
        let words = ["next", "nexturl", "nextpageurl", "nextlink", "previous", "prev", "prevpageurl"]
        return words.lazy.compactMap { word in
            members.first { $0.clue.word == word && $0.value.string?.contains("?") == true }?.value.string
        }.first
    }

    var pagination: JSONObject? {
        var parameters = linked
        let isLinked = PageGuess.likelyPlace(among: parameters) != nil
        if !isLinked { parameters += place.map { [$0] } ?? [] }
        if parameters.named(PageWords.sizes, .number) == nil,
            let size = clues.named(PageWords.sizes.filter { $0 != "count" && $0 != "rows" }, .number)
        {
            parameters.append(Self.parameter(like: size))
        }
        if !isLinked, parameters.first?.word == "offset", parameters.count == 1 {
            parameters.append(PageClue(parameter: "limit", kind: .number))
        }
        return PageGuess(parameters: parameters, reply: clues, list: list, lastKey: nil)?.keys
    }

    private var linked: [PageClue] {
        (link?.drop { $0 != "?" }.dropFirst().split(separator: "&") ?? []).map { pair in
            let name = pair.prefix { $0 != "=" }.replacing("%5B", with: "[").replacing("%5D", with: "]")
            let isNumber = Int(pair.drop { $0 != "=" }.dropFirst()) != nil
            return PageClue(parameter: String(name), kind: isNumber ? .number : .text)
        }
    }

    private var place: PageClue? {
        if let token = clues.named(PageWords.nextCursors, .text, .number) {
            // `nextPageToken` goes back as `pageToken`.
            let words = Words.split(Self.parameter(like: token).name)
            let isBare = words.count == 1 || token.word == "nexttoken" || words.first != "next"
            guard token.word.contains("cursor") == false else { return PageClue(parameter: "cursor", kind: .text) }
            let rest = isBare ? words : Array(words.dropFirst())
            let name =
                token.name.contains("_")
                ? rest.joined(separator: "_") : rest.prefix(1).joined() + rest.dropFirst().joined()
            return PageClue(parameter: isBare ? name : name.prefix(1).lowercased() + name.dropFirst(), kind: .text)
        }
        if let echo = clues.named(PageWords.pageNumbers + ["number"], .number) {
            let isOwnName = echo.word != "number" && echo.word != "currentpage"
            var page = isOwnName ? Self.parameter(like: echo) : PageClue(parameter: "page", kind: .number)
            // Spring's `number` counts from zero, whichever page the sample is.
            page.usual = echo.word == "number" ? 0 : members.first { $0.clue.name == echo.name }?.value.int
            return page
        }
        if let echo = clues.named(PageWords.offsets, .number) { return Self.parameter(like: echo) }
        if clues.named(["next"], .text) != nil, clues.named(["previous"], .text) != nil {
            let isCounted = clues.named(["count"], .number) != nil
            return PageClue(parameter: isCounted ? "page" : "cursor", kind: isCounted ? .number : .text)
        }
        if clues.named(["totalpages", "pagecount", "pages", "nextpage"], .number) != nil {
            return PageClue(parameter: "page", kind: .number)
        }
        return clues.named([PageWords.word(list) + "count"], .number).map { _ in
            PageClue(parameter: "offset", kind: .number)
        }
    }

    private static func parameter(like member: PageClue) -> PageClue {
        PageClue(parameter: String(member.name.split(separator: ".").last ?? ""), kind: .number)
    }

    /// A null is taken for text, as an absent link or cursor is.
    private mutating func gather(_ object: JSONObject, at keys: [String]) {
        for (key, value) in object where !key.isEmpty && key != "none" && value.array == nil {
            if let inner = value.object {
                if keys.count < 2, PageWords.holders.contains(PageWords.word(key)) { gather(inner, at: keys + [key]) }
                continue
            }
            var clue = PageClue(
                member: keys + [key], kind: value.int != nil ? .number : value.bool != nil ? .flag : .text)
            clue.isAddress = clue.isAddress || value.string?.contains("?") == true
            members.append((clue, value))
        }
    }
}
