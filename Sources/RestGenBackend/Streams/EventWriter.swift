import Foundation
import RestGenRuntime
import RestGenWire

/// Writes the items of a stream as its route lays them out, in the format that a request accepts.
struct EventWriter: Sendable {
    struct Event: Sendable {
        /// In the standard recipe and with no envelope, unless it `isLaidOut` in the route's recipe.
        var value: JSONValue
        var id: String?
        var name: String?
        /// Which variant of a union the value is, if that is known.
        var variant: Int?
        var isLaidOut: Bool = false
    }

    let mediaType: String
    let framing: StreamFraming
    /// Nil on a route that the schema does not call a stream.
    private let source: (result: Blueprint.Reply, catalog: Catalog)?

    init(for request: MockRequest) {
        source = request.stream
        let accepted = StreamFraming.mediaTypes(in: request.headers["Accept"] ?? "")
        let usual = source?.result.mediaType ?? StreamFraming.events.rawValue
        mediaType = accepted.contains(usual) ? usual : accepted.first ?? usual
        framing = StreamFraming(mediaType: mediaType) ?? .events
    }

    /// Whether a text can be an event's id or name.
    static func isOneLine(_ text: String) -> Bool { !text.utf8.contains { $0 == 0x0A || $0 == 0x0D || $0 == 0 } }

    /// It shortens a client's wait before it connects again, which would be most of a test's time.
    var opening: Data? { framing == .events ? Data("retry: 20\n\n".utf8) : nil }

    func data(of event: Event) -> Data {
        var value = event.value
        if let (result, catalog) = source {
            if !event.isLaidOut { value = catalog.laidOut(value, as: result) }
            if let envelope = result.envelope {
                let inner = value
                value = .null
                value.set(inner, at: envelope)
            }
        }
        guard framing == .events else { return Data(((framing == .lines ? "" : "\u{1E}") + "\(value)\n").utf8) }
        var lines: [String] = []
        if let id = event.id { lines.append("id: " + id) }
        if let name = event.name ?? word(of: event), Self.isOneLine(name) { lines.append("event: " + name) }
        let text = (source?.result.streamsText ?? true ? value.string : nil) ?? value.description
        lines += text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r" || $0 == "\r\n" }
            .map { "data: " + $0 }
        return Data((lines.joined(separator: "\n") + "\n\n").utf8)
    }

    private func word(of event: Event) -> String? {
        guard let (result, catalog) = source, case .named(let type) = result.shape.core,
            case .union(let union) = catalog.blueprint.types[type]
        else { return nil }
        var index = event.variant
        if index == nil,
            case .variant(let fitting, _, _)? = try? catalog.checking({ try $0.check(event.value, as: result.shape) })
        {
            index = fitting
        }
        return index.flatMap { union.variants.indices.contains($0) ? union.variants[$0].name : nil }
    }
}
