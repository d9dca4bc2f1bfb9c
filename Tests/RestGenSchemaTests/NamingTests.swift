import Foundation
import RestGenSchema
import Testing

struct NamingTests {
    @Test(.enabled(if: Loading.corpus != nil)) func inflectionAgreesWithRails() throws {
        let file = try #require(Loading.corpus).appending(path: "suites/rails-inflections.tsv")
        let rows = try String(contentsOf: file, encoding: .utf8).split(separator: "\n")
            .map { $0.split(separator: "\t").map(String.init) }
        #expect(rows.count > 80)
        for row in rows {
            #expect(row.map(Inflector.plural) == [row[1], row[1]])
            #expect(row.map(Inflector.singular) == [row[0], row[0]])
        }
    }

    @Test(arguments: [
        ("SalesPerson", "SalesPeople"), ("APIKey", "APIKeys"), ("Category", "Categories"), ("URL", "URLs"),
        ("OrderStatus", "OrderStatuses"), ("Sheep", "Sheep"), ("Price", "Prices"),
    ])
    func onlyTheLastWordIsInflected(singular: String, plural: String) {
        #expect(Inflector.plural(singular) == plural)
        #expect(Inflector.singular(plural) == singular)
    }

    @Test(arguments: [
        ("parseHTMLPage", ["parse", "HTML", "Page"]), ("userIDs", ["user", "IDs"]), ("html_url", ["html", "url"]),
        ("sha256Sum", ["sha256", "Sum"]), ("+1", ["1"]), ("имяПользователя", ["имя", "Пользователя"]), ("_", []),
    ])
    func namesSplitIntoWords(name: String, words: [String]) { #expect(Words.split(name) == words) }

    @Test(arguments: [
        ("authorID", ["authorID", "author_id", "authorId", "author-id", "AuthorId"]),
        ("html_url", ["html_url", "html_url", "htmlUrl", "html-url", "HtmlUrl"]),
        ("_selfLink", ["_selfLink", "_self_link", "_selfLink", "_self-link", "_SelfLink"]),
        ("-1", ["-1", "-1", "-1", "-1", "-1"]),
    ])
    func keyStylesKeepPunctuation(name: String, spellings: [String]) {
        #expect(KeyStyle.allCases.map { $0.spell(name) } == spellings)
    }
}
