import RestGenMock
import RestGenRuntime
import Testing

@testable import Chores

@MainActor @Suite(.timeLimit(.minutes(5))) struct ChoresModelTests {
    let mock: MockServer
    let model: ChoresModel

    init() async throws {
        mock = try MockServer(HomeFixtures.blueprint)
        model = ChoresModel(HomeClient(transport: mock.transport))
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
        #expect(try mock.records(Chore.self).map(\.id) == [1, 3])
    }

    @Test func aRefusedChangeIsTakenBackAndExplained() async throws {
        mock.failNext(status: 500)
        await model.toggle(try #require(model.open.first))
        #expect(model.open.map(\.id) == [2, 1] && model.done.map(\.id) == [3])
        #expect(model.problem == "The chore could not be changed.")
    }

    @Test func aFailedRefreshKeepsTheChores() async {
        mock.failNext(status: 500)
        await model.refresh()
        #expect(model.open.count == 2 && model.problem == "The chores could not be loaded.")
    }
}
