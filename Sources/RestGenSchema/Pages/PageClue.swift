import RestGenJSON

/// A parameter of a request, or a member or header of a reply, as far as it can tell of pages.
package struct PageClue {
    package enum Kind {
        case number, text, flag, other
    }

    /// As `pagination` spells it: a parameter's or header's name, or a path in a body.
    package let name: String
    /// The name in lower case, without punctuation or what leads up to it.
    package let word: String
    package let kind: Kind
    package private(set) var isHeader: Bool = false
    /// Whether it is known to hold a URL.
    package var isAddress: Bool = false
    /// Its description, in lower case.
    package var prose: String = ""
    /// Its value in a request that leaves it out.
    package var usual: Int?
    package var minimum: Int?

    /// `pagination.offset` and `page[offset]` both mean `offset`.
    package init(parameter name: String, kind: Kind) {
        let parts = name.split { ".[]".contains($0) }.map { PageWords.word(String($0)) }
        let whole = parts.joined()
        let isQualified = parts.count == 2 && (PageWords.holders.contains(parts[0]) || name.contains("."))
        (self.name, self.kind) = (name, kind)
        word = isQualified && !PageWords.isParameter(whole) ? parts[1] : whole
    }

    /// `links.next` and `_links.next.href` both mean `nexturl`.
    package init(member keys: [String], kind: Kind) {
        let words = keys.map(PageWords.word)
        let (own, parent) = (words.last ?? "", words.dropLast().last)
        (name, self.kind) = (JSONPath(steps: keys.map { .key($0) }).description, kind)
        if parent == "next" {
            word = ["href", "url", "uri", "link"].contains(own) ? "nexturl" : "next" + own
        } else {
            word = parent == "links" && own == "next" ? "nexturl" : own
        }
        isAddress = PageWords.nextAddresses.contains(word)
    }

    /// `X-Pagination-Total-Count` means `totalcount`.
    package init(header name: String) {
        word = name.lowercased().split(separator: "-").drop { ["x", "wp", "ms", "pagination", "paging"].contains($0) }
            .joined()
        let isNumber = (PageWords.totals + PageWords.pageCounts).contains(word)
        kind = isNumber ? .number : (PageWords.moreFlags + PageWords.lastFlags).contains(word) ? .flag : .text
        (self.name, isHeader, isAddress) = (name, true, PageWords.nextAddresses.contains(word))
    }

    var source: JSONValue { isHeader ? ["header": .string(name)] : .string(name) }

    func mentions(_ phrases: String...) -> Bool { !prose.isEmpty && phrases.contains { prose.contains($0) } }

    /// Whether its description says that it counts from zero or from one.
    var describedStart: Int? {
        let words = prose.split { !$0.isLetter && !$0.isNumber }
        for index in words.indices {
            guard let number = ["0": 0, "zero": 0, "1": 1, "one": 1][words[index]] else { continue }
            let before = " " + words[..<index].suffix(3).joined(separator: " ")
            let leads = [
                " starts at", " starting at", " start at", " starts with", " starting with", " begins at",
                " beginning at", " starts from", " starting from", " start from", " counted from", " numbered from",
                " first page is",
            ]
            let after = words[index...].dropFirst().first ?? ""
            if ["based", "indexed", "n"].contains(after) || leads.contains(where: before.hasSuffix) { return number }
        }
        return nil
    }
}

extension [PageClue] {
    /// The one whose word comes soonest in `words`.
    package func named(_ words: [String], _ kinds: PageClue.Kind...) -> PageClue? {
        let known = filter { kinds.contains($0.kind) && words.contains($0.word) }
        return known.isEmpty ? nil : words.lazy.compactMap { word in known.first { $0.word == word } }.first
    }
}
