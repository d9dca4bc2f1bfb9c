import Foundation
import RestGenLive
import RestGenMock
import Testing

/// One program, against Rails' associations and against the mock.
@MainActor struct RelationTests {
    @Test(.enabled(if: Servers.rails != nil, "run 'make interop'"))
    func rails() async throws { try await run(KitchenClient(baseURL: Servers.rails)) }

    @Test func mock() async throws {
        try await run(KitchenClient(transport: try MockServer(KitchenFixtures.blueprint).transport))
    }

    private func run(_ client: KitchenClient) async throws {
        let count = Counter()
        let kitchen = client.with(plugins: [count])
        let store = LiveStore(kitchen.client)
        let steps = store.list(kitchen.steps)
        try await steps.load()

        let work = store.unitOfWork()
        let (hot, mild) = (work.insert(KitchenLabel.Draft(name: "hot")), work.insert(KitchenLabel.Draft(name: "mild")))
        let insert = work.insert(after: hot, mild) {
            KitchenRecipe.Draft(
                title: "Soup", labelIDs: [$0.id, $1.id], steps: [.init(text: "chop"), .init(text: "boil")])
        }
        work.insert(after: insert) { KitchenRemark.Draft(text: "good", subjectID: $0.id, subjectType: .recipe) }
        work.insert(after: hot) { KitchenRemark.Draft(text: "very", subjectID: $0.id, subjectType: .label) }
        try await work.save()
        try await steps.load()
        let (soup, label) = (try #require(insert.record), try #require(hot.record))
        #expect(steps.items.map(\.text) == ["chop", "boil"])

        count.reset()
        #expect(try await kitchen.recipes.labels(of: soup).map(\.name).sorted() == ["hot", "mild"] && count.value == 1)
        #expect(try await kitchen.recipes.removeFromLabels(label.id, of: soup).labelIDs == [mild.record?.id])
        try await kitchen.recipes.addToSides(label.id, of: soup)
        #expect(try await kitchen.recipes.sides(of: soup) == [label])

        let remarks = try await kitchen.remarks.all().collect().sorted { $0.text < $1.text }
        #expect(try await kitchen.remarks.subject(of: remarks[1]) == .label(label))
        #expect(try await kitchen.recipes.remarks(of: soup.id).items == [remarks[0]])

        let changes = KitchenRecipe.Patch(steps: [.init(id: steps.items[0].id, destroy: true), .init(text: "serve")])
        try await kitchen.recipes.update(soup.id, changes)
        let refusal = await #expect(throws: RESTError.self) {
            try await kitchen.recipes.update(soup.id, KitchenRecipe.Patch(title: "Lost", steps: [.init(text: "")]))
        }
        #expect(refusal?.fieldErrors.keys.map { $0.hasPrefix("steps.") && $0.hasSuffix(".text") } == [true])

        try await steps.load()
        count.reset()
        let whole = try await kitchen.recipes.get(soup.id, include: [.labels, .sides, .steps, .remarks])
        #expect(try await kitchen.recipes.steps(of: soup.id).map(\.text) == ["boil", "serve"] && whole.title == "Soup")
        #expect(
            try await (kitchen.recipes.labels(of: whole) + kitchen.recipes.sides(of: whole)).map(\.name) == [
                "mild", "hot",
            ])
        #expect(try await kitchen.recipes.remarks(of: soup.id).count == 1 && count.value == 1)
    }
}

private final class Counter: RESTPlugin {
    private let count: Locked<Int> = Locked(0)

    var value: Int { count.withLock { $0 } }

    func reset() { count.withLock { $0 = 0 } }

    func prepare(_ request: inout RESTRequest) { count.withLock { $0 += 1 } }
}
