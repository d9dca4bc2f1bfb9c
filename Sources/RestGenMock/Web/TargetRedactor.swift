import Foundation
import RestGenWire

/// Shows a request's path and query without the credentials in it.
package struct TargetRedactor: Sendable {
    private let parameters: Set<String>

    package init(blueprint: Blueprint) {
        parameters = Set(blueprint.routes.flatMap(\.auth.parameters))
    }

    package func target(of request: MockRequest) -> String {

        let parts = request.target.utf8.split(separator: UInt8(ascii: "?"), maxSplits: 1)
        guard parts.count == 2 else { return request.target }
        let pairs: [String] = parts[1].split(separator: UInt8(ascii: "&")).map { pair in
            let name = String(decoding: pair.prefix { $0 != UInt8(ascii: "=") }, as: UTF8.self)
            return isSecret(name.removingPercentEncoding ?? name)
                ? name + "=hidden" : String(decoding: pair, as: UTF8.self)
        }
        return request.path + "?" + pairs.joined(separator: "&")
    }

    private func isSecret(_ name: String) -> Bool {
        parameters.contains(name) || SecretNames.holds(name)
    }
}
