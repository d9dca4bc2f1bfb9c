import Foundation
import RestGenRuntime

/// A place between two records of a list, as the mock hands it to a client.
struct PageCursor {
    /// How many records came before it when it was made.
    let offset: Int
    /// The keys of the records on its two sides.
    let last: String
    let next: String
    /// Those of the last record.
    let sortValues: [JSONValue]

    var text: String {
        let parts = JSONValue.array([.number(JSONNumber(offset)), .string(last), .string(next)] + sortValues)
        return Base64.urlText(for: Data(parts.description.utf8))
    }
}

extension PageCursor {
    init?(text: String) {
        guard let parts = Base64.data(from: text).flatMap({ try? JSONValue(json: $0) })?.array, parts.count >= 3,
            let offset = parts[0].int, offset > 0, let last = parts[1].string, let next = parts[2].string
        else { return nil }
        self.init(offset: offset, last: last, next: next, sortValues: Array(parts.dropFirst(3)))
    }
}
