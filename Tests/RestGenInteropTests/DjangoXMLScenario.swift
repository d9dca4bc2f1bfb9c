import Foundation
import RestGenRuntime
import Testing

/// What must hold for any server of django-xml.restgen.yaml that starts with no records. It leaves none behind.
struct DjangoXMLScenario {
    let django: DjangoXMLClient

    func run() async throws {
        #expect(try await django.notes.list().isEmpty)
        let (price, day) = (Decimal(string: "19.99"), CalendarDate(year: 2024, month: 2, day: 29))
        let title = "<b> & \"é\" ]]>"
        let first = try await django.notes.create(
            .init(title: title, code: "a1", pinned: true, viewCount: 3, price: price, dueOn: day, tags: ["one"]))
        #expect(first.title == title && first.pinned && first.viewCount == 3)
        #expect(first.price == price && first.dueOn == day && first.tags == ["one"])
        #expect(try await django.notes.list().items == [first])

        let second = try await django.notes.create(.init(title: "Bare"))
        #expect(second.code == "007" && !second.pinned && second.viewCount == nil && second.tags == [])
        let third = try await django.notes.create(.init(title: "Third", tags: ["a", "b"]))
        let page = try await django.notes.list()
        #expect(page.total == 3 && page.hasMore && (try? page.value(at: "count")) == 3)
        #expect(try await django.notes.all().collected() == [first, second, third])

        // It is a PUT, so the rest of the record is read and sent back.
        let changed = try await django.notes.update(first.id, .init(pinned: false, viewCount: .null))
        #expect(changed.title == title && !changed.pinned && changed.viewCount == nil && changed.tags == ["one"])
        #expect(try await django.notes.get(first.id) == changed)

        let long = String(repeating: "x", count: 21)
        let refusal = await #expect(throws: RESTError.self) { try await django.notes.create(.init(title: long)) }
        #expect(refusal?.status == 400 && refusal?.fieldErrors.keys.sorted() == ["title"])
        #expect(refusal?.response?.text.contains("<root><title><list-item>") == true)

        for note in [first, second, third] { try await django.notes.delete(note.id) }
        let missing = await #expect(throws: RESTError.self) { try await django.notes.get(first.id) }
        #expect(missing?.status == 404 && missing?.payload != nil)
    }
}
