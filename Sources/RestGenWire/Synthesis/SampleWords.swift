/// What synthesised text is made of. No word has a comma, so each can be an item of a `commaList`.
enum SampleWords {
    static let givenNames: [String] = words(
        "Ada Amir Bea Carlos Chen Dara Elena Farah Grace Hugo Ines Jonas Kofi Lena Mateo Nora Omar Priya Rosa Sam Tomas Yuki"
    )
    static let familyNames: [String] = words(
        "Abara Berg Costa Dubois Evans Fischer Garcia Haddad Ito Jensen Kim Larsen Moreau Novak Okafor Patel Rossi Silva"
    )
    static let adjectives: [String] = words(
        "quiet bright early hidden simple golden narrow gentle distant busy modern patient open little steady curious")
    static let nouns: [String] = words(
        "garden river journey kitchen market harbor window letter forest bridge morning library island workshop station"
    )
    static let verbs: [String] = words(
        "follows reveals becomes shapes welcomes changes inspires outlasts borders finds")
    static let cities: [String] = words("Lisbon Oslo Kyoto Nairobi Toronto Lima Dublin Seoul Vienna Auckland Denver")
    static let countries: [String] = words("Portugal Norway Japan Kenya Canada Peru Ireland Austria Brazil India")
    static let countryCodes: [String] = words("PT NO JP KE CA PE IE AT BR IN")
    static let currencies: [String] = words("USD EUR GBP JPY CAD")
    static let languages: [String] = words("en fr de es ja pt")
    static let timeZones: [String] = words("Europe/Lisbon Asia/Tokyo Africa/Nairobi America/Toronto")
    static let states: [String] = words("active pending archived")

    private static func words(_ text: String) -> [String] { text.split(separator: " ").map(String.init) }
}
