import Foundation

/// Reads and moves the page number, offset or cursor of a request, in its query or in its JSON body.
struct PageParameter {
    /// The request as it was sent.
    let address: PagePosition.Address
    private let name: String?
    private let bodyPath: JSONPath?

    init(_ name: String?, inBody: Bool, of exchange: Exchange) throws {
        self.name = name
        guard inBody, let name else {
            (address, bodyPath) = (.init(url: exchange.request.url), nil)
            return
        }
        bodyPath = JSONPath(steps: (exchange.endpoint.requestPath?.steps ?? []) + (try JSONPath(parsing: name)).steps)
        let sent = exchange.request.unformattedBody ?? exchange.request.body
        guard let body = sent.map({ $0.isEmpty ? [:] : try? JSONValue(json: $0) }) ?? [:] else {
            throw exchange.error(.pagination, "the place of a page can travel only in a JSON body")
        }
        address = .init(url: exchange.request.url, body: body)
    }

    var text: String? {
        guard let bodyPath else { return name.flatMap(address.url.parameter) }
        return address.body?[bodyPath]?.scalarText
    }

    var number: Int? { text.flatMap { Int($0) } }

    /// A number is written as text in a body that had text there.
    func moved(to value: JSONValue) -> PagePosition.Address {
        var moved = address
        if let bodyPath {
            let isText = address.body?[bodyPath]?.string != nil
            moved.body?.set(isText ? .string(value.scalarText ?? "") : value, at: bodyPath)
        } else if let name {
            moved.url = address.url.setting(parameter: name, to: value.scalarText)
        }
        return moved
    }
}
