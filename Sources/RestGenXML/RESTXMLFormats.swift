import Foundation
import RestGenRuntime
import RestGenWire

/// The body formats of an API that uses XML. `restgen generate` writes one into `<Name>Routes.swift`.
public struct RESTXMLFormats: Sendable {
    /// Stands in for every format if the generated text cannot be read, so that each call says why.
    private struct Unreadable: RESTBodyFormat {
        let fault: any Error

        func mediaType(of role: RESTBodyRole) -> String { "application/xml" }
        func json(from body: Data, contentType: String?, as role: RESTBodyRole) throws -> Data { throw fault }
        func body(from json: Data, as role: RESTBodyRole) throws -> Data { throw fault }
    }

    private var formats: [String: XMLFormat] = [:]
    private var fallback: any RESTBodyFormat = RESTJSONFormat()

    /// Reads the generator's JSON text, which describes the routes that use XML and their types.
    @_documentation(visibility: internal)
    public init(json: String) {
        do {
            self = Self(try Blueprint(json: JSONValue(parsing: json)))
        } catch {
            fallback = Unreadable(fault: error)
        }
    }

    package init(_ blueprint: Blueprint) {
        guard let style = blueprint.routes.lazy.compactMap(\.xml).first?.style else { return }
        let sent = TypeLayouts(blueprint, style: style, forRequests: true)
        let received = TypeLayouts(blueprint, style: style, forRequests: false)
        for route in blueprint.routes {
            formats[blueprint.formatKey(of: route)] = route.xml.map {
                XMLFormat(route, xml: $0, sent: sent, received: received)
            }
        }
    }

    /// The format of a route, named as in `Post/list`. It is JSON for a route that uses no XML.
    public func format(of route: String) -> any RESTBodyFormat { formats[route] ?? fallback }
}
