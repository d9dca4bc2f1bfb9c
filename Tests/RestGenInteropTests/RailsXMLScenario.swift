import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of rails-xml.restgen.yaml that starts with no records. It leaves none behind.
struct RailsXMLScenario {
    let rails: RailsXMLClient

    func run() async throws {
        #expect(try await rails.notes.list().isEmpty)
        let (price, day) = (Decimal(string: "19.99"), CalendarDate(year: 2024, month: 2, day: 29))
        let title = "<b> & \"é\" ]]>"
        let first = try await rails.notes.create(
            .init(title: title, code: "007", pinned: true, viewCount: 3, price: price, dueOn: day, tags: ["1"]))
        #expect(first.title == title && first.code == "007" && first.pinned == true && first.viewCount == 3)
        #expect(first.price == price && first.dueOn == day && first.tags == ["1"])
        #expect(try await rails.notes.list().items == [first])

        let second = try await rails.notes.create(.init(title: "Bare", code: ""))
        #expect(second.code == "" && second.pinned == nil && second.price == nil && second.tags == [])
        let third = try await rails.notes.create(.init(title: "Third", tags: ["a", "b"]))
        #expect(try await rails.notes.list().total == 3)
        #expect(try await rails.notes.all().collected() == [first, second, third])

        let changed = try await rails.notes.update(first.id, .init(code: .null, pinned: false, tags: []))
        #expect(changed.title == title && changed.code == nil && changed.pinned == false && changed.tags == [])
        #expect(try await rails.notes.get(first.id) == changed)

        let refusal = await #expect(throws: RESTError.self) {
            try await rails.notes.create(.init(title: "", viewCount: -1))
        }
        #expect(refusal?.status == 422 && refusal?.fieldErrors.keys.sorted() == ["title", "viewCount"])
        #expect(refusal?.response?.text.contains("<error>View count ") == true)

        for note in [first, second, third] { try await rails.notes.delete(note.id) }
        let missing = await #expect(throws: RESTError.self) { try await rails.notes.get(first.id) }
        #expect(missing?.status == 404 && missing?.response?.text.contains("<hash>") == true)
        #expect(missing?.description.contains("answered 404: ") == true)
    }
}
