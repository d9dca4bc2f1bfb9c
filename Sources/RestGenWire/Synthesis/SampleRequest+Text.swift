extension SampleRequest {
    /// No longer string or list is made.
    static let lengthLimit: Int = 100_000

    /// `plausible` if it meets the constraints, else something that does; nil if nothing was found.
    func text(fitting plausible: String) -> String? {
        let (shortest, longest) = (constraints.minLength ?? 0, constraints.maxLength ?? .max)
        guard shortest <= Self.lengthLimit, shortest <= longest else { return nil }
        var random = random
        var text = plausible
        while text.utf8.count < shortest {
            text = (plausible.contains(" ") ? Self.sentence(&random) + " " : random.pick(SampleWords.nouns)) + text
        }
        if text.utf8.count > longest {
            let cut = text.prefix(longest)
            let mark = constraints.isUnique ? String(ordinal, radix: 36).suffix(longest) : ""
            if !mark.isEmpty {
                text = (cut.dropLast(mark.count + 1) + (mark.count < longest ? "-" : "")) + String(mark)
            } else if let space = cut.lastIndex(of: " "), cut[..<space].count >= shortest {
                text = String(cut[..<space])
            } else {
                text = String(cut)
            }
        }
        guard let pattern = constraints.pattern else { return text }
        return pattern.matches(text) == true ? text : pattern.sample(for: self)
    }

    /// Text that suits the name. If it must be unique, it carries the salt.
    var plausibleText: String {
        var (random, shared) = (random, sharedRandom)
        let (given, family) = (shared.pick(SampleWords.givenNames), shared.pick(SampleWords.familyNames))
        let (adjective, noun) = (shared.pick(SampleWords.adjectives), shared.pick(SampleWords.nouns))
        let mark = constraints.isUnique ? String(UInt(bitPattern: salt)) : ""
        func marked(_ text: String, _ separator: String = " ") -> String {
            mark.isEmpty ? text : text + separator + mark
        }
        func digits(_ count: Int) -> String { (0..<count).map { _ in String(random.below(10)) }.joined() }

        if mentions("email", "mail") { return "\(given).\(family)\(mark)@example.com".lowercased() }
        if mentions("url", "uri", "link", "href", "website", "homepage") || isPicture { return address }
        if mentions("uuid", "guid") { return uuid }
        if mentions("slug") { return marked("\(adjective)-\(noun)", "-") }
        if mentions("username", "login", "handle", "nickname") || mentions("user", "screen") && mentions("name") {
            return (given + family.prefix(1)).lowercased() + mark
        }
        if mentions("id", "key", "token", "secret", "password", "sha", "hash", "code", "sku"),
            !mentions("country", "currency", "zip", "postal", "language")
        {
            return marked(String(random.next() | 1 << 63, radix: 16).prefix(12).lowercased(), "")
        }
        if mentions("phone", "mobile", "fax", "telephone") { return marked("+1 202 555 01" + digits(2), " x") }
        if mentions("color", "colour") { return marked("#" + String(random.next() | 1 << 63, radix: 16).suffix(6), "") }
        if mentions("ip") { return marked("192.0.2.\(1 + random.below(254))", ":") }
        if mentions("zip", "zipcode", "postcode", "postal") { return marked("1" + digits(4), "-") }
        if mentions("street", "address") { return marked("\(1 + random.below(200)) \(Self.capital(noun)) Street") }
        if mentions("city", "town", "location") { return marked(random.pick(SampleWords.cities)) }
        if mentions("country") {
            return marked(
                random.pick(
                    mentions("code") || constraints.maxLength == 2 ? SampleWords.countryCodes : SampleWords.countries))
        }
        if mentions("currency") { return marked(random.pick(SampleWords.currencies)) }
        if mentions("language", "locale", "lang") { return marked(random.pick(SampleWords.languages)) }
        if mentions("timezone", "zone") { return marked(random.pick(SampleWords.timeZones)) }
        if mentions("status", "state") { return marked(random.pick(SampleWords.states)) }
        if mentions("version") { return marked("\(1 + random.below(4)).\(random.below(10)).\(random.below(10))", "+") }
        if mentions("lat", "latitude", "lng", "lon", "longitude", "price", "amount") { return fraction?.text ?? "0" }
        if mentions("filename") || mentions("file", "path") { return marked(noun, "-") + ".txt" }
        if mentions("company", "organization", "organisation") { return marked(family + " & Partners") }
        if mentions("surname", "lastname") || mentions("last", "family") && mentions("name") { return marked(family) }
        if mentions("firstname") || mentions("first", "given") && mentions("name") { return marked(given) }
        if mentions("author", "owner") || mentions("name") && isPerson { return marked("\(given) \(family)") }
        if mentions("name", "label") { return marked(Self.capital("\(adjective) \(noun)")) }
        if mentions("title", "subject", "headline", "caption") {
            return marked(
                "The \(adjective) \(noun) \(random.pick(SampleWords.verbs)) the \(random.pick(SampleWords.nouns))")
        }
        if mentions("body", "content", "text") {
            return marked((0..<2 + random.below(2)).map { _ in Self.sentence(&random) }.joined(separator: " "))
        }
        if mentions("description", "summary", "bio", "message", "comment", "note", "detail", "reason") {
            return marked(Self.sentence(&random))
        }
        return marked(random.pick(SampleWords.nouns), "-")
    }

    /// A URL at a host that is reserved for examples.
    var address: String {
        var random = random
        let leaf = "\(random.pick(SampleWords.nouns))-\(UInt(bitPattern: salt))"
        let full = "https://example.com/" + (isPicture ? "images/\(leaf).png" : leaf)
        let missing = min(constraints.minLength ?? 0, Self.lengthLimit) - full.utf8.count
        if missing > 0 { return full + "?" + String(repeating: "x", count: missing - 1) }
        return full.utf8.count <= constraints.maxLength ?? .max ? full : "http://a.test/" + String(ordinal, radix: 36)
    }

    /// Version 4 in form. Its last digits count the salts, so two never meet.
    var uuid: String {
        var random = random
        func hex(_ value: UInt64, _ count: Int) -> Substring { String(value | 1 << 63, radix: 16).suffix(count) }
        var fixed = SeededRandom(seed: seed, owner + "." + name, salt: 0)
        let tail = hex(fixed.next() &+ ordinal &* 0x9E37_79B9_7F4B, 12)
        return
            "\(hex(random.next(), 8))-\(hex(random.next(), 4))-4\(hex(random.next(), 3))-a\(hex(random.next(), 3))-\(tail)"
    }

    private var isPicture: Bool { mentions("avatar", "image", "photo", "picture", "thumbnail", "icon", "logo") }

    private var isPerson: Bool {
        let kinds: Set<String> = [
            "person", "user", "author", "customer", "member", "employee", "account", "profile", "contact", "owner",
            "student", "patient", "friend", "player", "driver", "guest", "full", "display",
        ]
        return (Self.words(in: owner).suffix(1) + words).contains(where: kinds.contains)
    }

    private static func sentence(_ random: inout SeededRandom) -> String {
        let subject = "\(random.pick(SampleWords.adjectives)) \(random.pick(SampleWords.nouns))"
        return "The \(subject) \(random.pick(SampleWords.verbs)) every \(random.pick(SampleWords.nouns))."
    }

    private static func capital(_ text: String) -> String { text.prefix(1).uppercased() + text.dropFirst() }
}
