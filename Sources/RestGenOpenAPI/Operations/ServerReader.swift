import RestGenJSON
import RestGenSchema

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// Finds the base URL, and keeps in the routes' paths whatever a base URL cannot hold.
struct ServerReader {
    private struct Server {
        /// Nil for a relative URL, or one whose host has no default.
        var origin: String?
        var path: String = ""
    }

    private let main: Server
    /// Whether every operation on the main origin lies under the main server's path, which can then be part of the base URL.
    private let sharesPath: Bool

    init(context: ImportContext, operations: [DocumentOperation]) {
        let root = context.root
        var main = Server()
        if context.isSwagger2 {
            let schemes = root["schemes"]?.items?.compactMap(\.text) ?? []
            let scheme = schemes.contains("http") && !schemes.contains("https") ? "http" : "https"
            main.origin = root["host"]?.text.flatMap { Self.server("\(scheme)://\($0)").origin }
            main.path = Self.server(root["basePath"]?.text ?? "").path
        } else if let first = root["servers"]?.items?.first ?? operations.first?.servers {
            main = Self.server(first)
        }
        self.main = main
        sharesPath =
            main.origin != nil
            && operations.compactMap(\.servers).map(Self.server).allSatisfy {
                $0.origin ?? main.origin != main.origin || ($0.path + "/").hasPrefix(main.path + "/")
            }
    }

    var baseURL: String? { main.origin.map { $0 + (sharesPath ? main.path : "") } }

    func locate(_ operations: inout [DocumentOperation]) {
        for index in operations.indices {
            let server = operations[index].servers.map(Self.server) ?? main
            let shared = sharesPath && (server.path + "/").hasPrefix(main.path + "/") ? main.path : ""
            if let origin = server.origin, origin != main.origin { operations[index].baseURL = origin + shared }
            let prefix = server.path.dropFirst(shared.count)
            operations[index].address.path = prefix + operations[index].address.path
        }
    }

    private static func server(_ node: Node) -> Server {
        var url = node["url"]?.text ?? ""
        for variable in node["variables"]?.entries ?? [] {
            guard let value = (variable.value["default"] ?? variable.value["enum"]?.items?.first)?.text else {
                continue
            }
            url = url.replacing("{\(variable.key)}", with: value)
        }
        return server(url)
    }

    private static func server(_ text: String) -> Server {
        var rest = text.drop { $0.isWhitespace }
        while rest.last?.isWhitespace == true { rest.removeLast() }
        rest = rest.prefix { $0 != "?" && $0 != "#" }
        var server = Server()
        if rest.hasPrefix("//") { rest = "https:" + rest }
        if let mark = rest.firstRange(of: "://") {
            let end = rest[mark.upperBound...].firstIndex(of: "/") ?? rest.endIndex
            if let url = URLComponents(string: String(rest[..<end]), encodingInvalidCharacters: false),
                ["http", "https"].contains(url.scheme?.lowercased()), url.host?.isEmpty == false, url.user == nil,
                (1...65535).contains(url.port ?? 1)
            {
                server.origin = String(rest[..<end])
            }
            rest = rest[end...]
        } else if rest.first != "/", rest.first != ".",
            rest.prefix(while: { $0 != "/" }).contains(where: ".:{".contains)
        {
            // A host without a scheme, or a variable that stands for both.
            rest = rest.drop { $0 != "/" }
        }
        // Only the caller can fill in a variable with no default, as part of a base URL.
        if rest.contains("{") { return Server() }
        let segments = rest.split(separator: "/").filter { $0 != "." && $0 != ".." }.map { segment in
            PercentEncoding.escape(PercentEncoding.decoded(segment.utf8), keeping: "!$&'()*+,;=@")
        }
        server.path = segments.map { "/" + $0 }.joined()
        return server
    }
}
