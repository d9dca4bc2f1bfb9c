import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of Schemas/fastapi.yaml that starts with no records. It leaves no items behind.
struct FastAPIScenario {
    let shop: FastAPIClient

    func run() async throws {
        var items: [FastAPIItem] = []
        for number in 1...52 {
            let draft = FastAPIItem.Draft(name: "item \(number)", unitPrice: Double(number), note: "fragile")
            items.append(try await shop.items.create(draft))
        }
        let page = try await shop.items.list()
        #expect(page.count == 50 && page.total == 52 && page.hasMore)
        #expect(try await shop.items.all().collected() == items)
        let query = FastAPIItem.Query(q: "item 5", minPrice: 51, pageSize: 1)
        #expect(try await shop.items.all(query).collected() == Array(items[50...]))

        let cleared = try await shop.items.update(items[0].id, FastAPIItem.Patch(note: .null))
        #expect(cleared.note == nil && cleared.name == "item 1")
        let draft = FastAPIItem.Draft(name: "", unitPrice: 1, variants: [FastAPIVariant(color: "red", stock: -1)])
        let refusal = await #expect(throws: RESTError.self) { try await shop.items.create(draft) }
        #expect(refusal?.status == 422 && refusal?.fieldErrors.keys.sorted() == ["name", "variants.0.stock"])

        for item in items { try await shop.items.delete(item.id) }
        let missing = await #expect(throws: RESTError.self) { try await shop.items.get(items[0].id) }
        #expect(missing?.status == 404 && missing?.body(as: JSONValue.self)?["detail"]?.string?.isEmpty == false)

        let labels = ["a", "b", "c", "d", "e"]
        for label in labels { try await shop.tags.create(FastAPITag.Draft(label: label)) }
        #expect(try await shop.tags.list().count == 2)
        #expect(try await shop.tags.all().collected().map(\.label) == labels)
    }
}
