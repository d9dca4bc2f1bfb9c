import Foundation
import RestGenMock
import Testing

@Suite struct MigrationTests {
    private let store: RESTMemoryStore = RESTMemoryStore()

    private func open(_ fields: String, more: String = "") throws -> MockServer {
        try MockServer(
            yaml: "resources: {Cat: {key: name, fields: {name: string, \(fields)}}\(more)}", store: store)
    }

    @Test func whatWasRemovedFromAMapStaysRemoved() throws {
        try open("age: int?, marks: map<int>").call("POST /cats", #"{"name":"a","age":3,"marks":{"x":1}}"#)
        try open("marks: map<int>").call("PATCH /cats/a", #"{"marks":{"y":2}}"#)
        #expect(
            try open("age: int?, marks: map<int>").records(of: "Cat") == [["name": "a", "age": 3, "marks": ["y": 2]]])
    }

    @Test func fieldsOfAListsItemsReturnUnlessTheListHasChanged() throws {
        func open(_ toy: String) throws -> MockServer {
            try MockServer(
                yaml: "{types: {Toy: {fields: {\(toy)}}}, resources: {Cat: {fields: {toys: list<Toy>}}}}", store: store)
        }
        for _ in 1...2 { try open("x: int, y: int?").call("POST /cats", #"{"toys":[{"x":1,"y":2}]}"#) }
        try open("x: int").call("PATCH /cats/2", #"{"toys":[{"x":5}]}"#)
        #expect(
            try open("x: int, y: int?").call("GET /cats").column("toys") == [
                [["x": 1, "y": 2]], [["x": 5, "y": .null]],
            ])
    }

    @Test func whatIsSetAsideMovesAndGoesWithItsRecord() throws {
        for name in ["a", "b"] { try open("age: int?").call("POST /cats", #"{"name":"\#(name)","age":3}"#) }
        let mock = try open("size: int?")
        try mock.call("PATCH /cats/a", #"{"name":"c"}"#)
        try mock.call("DELETE /cats/b")
        try mock.call("POST /cats", #"{"name":"b"}"#)
        #expect(try open("age: int?").records(of: "Cat") == [["name": "c", "age": 3], ["name": "b", "age": .null]])
    }

    @Test func aRemovedResourceReturnsAfterAReset() throws {
        let dogs = ", Dog: {fields: {}, fixtures: 2}"
        try open("age: int?", more: dogs).call("DELETE /dogs/2")
        try open("age: int?").reset()
        let mock = try open("age: int?", more: dogs)
        try mock.call("POST /dogs")
        #expect(try mock.call("GET /dogs").column("id") == [1, 3])
    }

    @Test func newFixturesUnderADeletedParentAreLeftOutAtAnyDepth() throws {
        let dogs = ", Dog: {fields: {}, fixtures: 2}"
        try open("age: int?", more: dogs).call("DELETE /dogs/1")
        let toys = ", Toy: {fields: {}, belongsTo: {dog: Dog}, fixtures: [{dogId: 1}, {dogId: 2}]}"
        let parts = ", Part: {fields: {}, belongsTo: {toy: Toy}, fixtures: [{toyId: 1}, {toyId: 2}]}"
        #expect(try open("age: int?", more: dogs + toys + parts).records(of: "Part") == [["id": 2, "toyId": 2]])
    }
}
