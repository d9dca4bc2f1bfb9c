import RestGenMock
import RestGenRuntime
import Testing

@testable import Chores

@MainActor @Suite(.timeLimit(.minutes(5))) struct ChoresModelTests {
    let mock: MockServer
    let disk: RESTMemoryStore = RESTMemoryStore()
    let model: ChoresModel

    init() async throws {
        mock = try MockServer(HomeFixtures.blueprint)
        model = try ChoresModel(HomeClient(transport: mock.transport), disk: disk)
        await model.refresh()
    }

    @Test func aNewChoreTakesItsPlace() async {
        model.newTitle = "Call Ida"
        await model.add()
        #expect(model.open.map(\.title) == ["Buy milk", "Call Ida", "Water the plants"] && model.newTitle == "")
    }

    @Test func aChoreMovesBetweenTheListsAndLeavesThem() async throws {
        let milk = try #require(model.open.first)
        await model.toggle(milk)
        #expect(model.open.map(\.id) == [1] && model.done.map(\.id) == [2, 3])
        await model.delete(milk)
        #expect(model.done.map(\.id) == [3])
        await model.refresh()
        #expect(try mock.records(Chore.self).map(\.id) == [1, 3])
    }

    @Test func changesWaitForTheServerAcrossARestart() async throws {
        mock.fail(share: 1, with: .status(503))
        await model.toggle(try #require(model.open.first))
        let next = try ChoresModel(HomeClient(transport: mock.transport), disk: disk)
        await next.refresh()
        #expect(next.done.contains { $0.id == 2 } && next.pending.map(next.summary) == ["Buy milk: waiting to be sent"])
    }

    @Test func aConflictIsShownAndDecided() async throws {
        try mock.update(Chore(id: 2, title: "Buy oat milk"))
        await model.rename(try #require(model.open.first), to: "Buy cream")
        await model.refresh()
        #expect(model.pending.map(model.summary) == ["Buy cream: somebody else has made it “Buy oat milk”"])
        await model.insist(on: try #require(model.pending.first))
        await model.refresh()
        #expect(try mock.records(Chore.self)[1].title == "Buy cream" && model.pending.isEmpty)
    }

    @Test func aFailedRefreshKeepsTheChores() async {
        mock.failNext(status: 500)
        await model.refresh()
        #expect(model.open.count == 2 && model.problem == "The chores could not be loaded.")
    }
}
