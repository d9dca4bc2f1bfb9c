/// English plurals and singulars, agreeing with Rails so that default paths match a Rails server's.
///
/// Only the last word of a name changes, and it keeps its case: `SalesPerson` gives `SalesPeople`.
package enum Inflector {
    private typealias Pair = (singular: String, plural: String)

    private static let uncountable: Set<String> = [
        "equipment", "information", "rice", "money", "species", "series", "fish", "sheep", "jeans", "police", "news",
    ]

    /// Irregular only as a whole word: `ox` but not `box`.
    private static let wholeWords: [Pair] = [
        ("ox", "oxen"), ("mouse", "mice"), ("louse", "lice"), ("axis", "axes"), ("testis", "testes"),
        ("basis", "bases"), ("bus", "buses"), ("tie", "ties"), ("pie", "pies"), ("use", "uses"),
    ]

    /// Endings that hold in both directions. The first that fits wins.
    private static let endings: [Pair] = [
        ("person", "people"), ("man", "men"), ("child", "children"), ("quiz", "quizzes"), ("series", "series"),
        ("news", "news"), ("movie", "movies"), ("zombie", "zombies"), ("cookie", "cookies"), ("cache", "caches"),
        ("octopus", "octopi"), ("virus", "viri"), ("alias", "aliases"), ("status", "statuses"),
        ("buffalo", "buffaloes"), ("tomato", "tomatoes"), ("matrix", "matrices"), ("vertex", "vertices"),
        ("index", "indices"), ("crisis", "crises"), ("analysis", "analyses"), ("diagnosis", "diagnoses"),
        ("prognosis", "prognoses"), ("synopsis", "synopses"), ("thesis", "theses"), ("hive", "hives"),
        ("tive", "tives"), ("drive", "drives"), ("move", "moves"), ("curve", "curves"), ("serve", "serves"),
        ("valve", "valves"), ("olive", "olives"), ("lf", "lves"), ("rf", "rves"), ("afe", "aves"), ("ife", "ives"),
        ("tum", "ta"), ("ium", "ia"), ("ss", "sses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"),
    ]

    package static func plural(_ name: String) -> String {
        inflect(name) { word in
            if let pair = wholeWords.first(where: { word == $0.singular || word == $0.plural }) { return pair.plural }
            for pair in endings {
                if word.hasSuffix(pair.singular) { return word.dropLast(pair.singular.count) + pair.plural }
                if word.hasSuffix(pair.plural) { return word }
            }
            if word.hasSuffix("sis") { return word.dropLast(2) + "es" }
            if word.hasSuffix("y"), let before = word.dropLast().last,
                !"aeiouy".contains(before) || word.hasSuffix("quy")
            {
                return word.dropLast() + "ies"
            }
            return word.hasSuffix("s") ? word : word + "s"
        }
    }

    package static func singular(_ name: String) -> String {
        inflect(name) { word in
            if let pair = wholeWords.first(where: { word == $0.singular || word == $0.plural }) { return pair.singular }
            for pair in endings {
                if word.hasSuffix(pair.plural) { return word.dropLast(pair.plural.count) + pair.singular }
                if word.hasSuffix(pair.singular) { return word }
            }
            if word.hasSuffix("ies") { return word.dropLast(3) + "y" }
            return word.hasSuffix("s") && word.count > 1 ? String(word.dropLast()) : word
        }
    }

    private static func inflect(_ name: String, _ change: (String) -> String) -> String {
        guard let last = Words.split(name).last, name.hasSuffix(last) else { return name }
        let word = last.lowercased()
        if uncountable.contains(word) { return name }
        let changed = change(word)
        let kept = zip(word, changed).prefix { $0 == $1 }.count
        return String(name.dropLast(last.count)) + last.prefix(kept) + changed.dropFirst(kept)
    }
}
