import Foundation

// What `print` and `dump` show of the values that can hold a credential. Both would otherwise show every property.

/// A model that `print` and `dump` show by its fields, without secrets or boxes. Only generated code conforms to it.
@_documentation(visibility: internal)
public protocol RESTMirrored: RESTModel, CustomReflectable {}

extension RESTMirrored {
    public var customMirror: Mirror {
        let children: [Mirror.Child] = Self.plan.fields.map {
            ($0.name, $0.access.isSecret ? "hidden" : self[keyPath: $0.keyPath])
        }
        return Mirror(self, children: children, displayStyle: .struct)
    }
}

extension RESTHeaders: CustomStringConvertible, CustomReflectable {
    /// An app can put a credential under any name, so only these show their values.
    private static let shown: Set<String> = [
        "accept", "accept-encoding", "accept-language", "allow", "cache-control", "content-encoding", "content-length",
        "content-type", "date", "etag", "if-match", "if-none-match", "last-modified", "range", "retry-after", "server",
        "user-agent", "vary", "x-total-count",
    ]

    /// Every name, with its value if that is a standard one that holds nothing private.
    public var description: String {
        "[" + map { "\($0): \(Self.shown.contains($0.lowercased()) ? $1 : "hidden")" }.joined(separator: ", ") + "]"
    }

    public var customMirror: Mirror { Mirror(self, children: []) }
}

extension RESTRequest: CustomReflectable {
    public var customMirror: Mirror { Mirror(self, children: ["headers": headers]) }
}

extension RESTResponse: CustomReflectable {
    public var customMirror: Mirror { Mirror(self, children: ["headers": headers]) }
}

extension RESTError: CustomReflectable {
    public var customMirror: Mirror { Mirror(self, children: ["kind": kind, "response": response as Any]) }
}

extension RESTPage: CustomReflectable {
    public var customMirror: Mirror { Mirror(self, unlabeledChildren: items, displayStyle: .collection) }
}

extension RESTClient: CustomReflectable {
    public var customMirror: Mirror {
        let types: [String] = plugins.map { "\(type(of: $0))" }
        return Mirror(self, children: ["baseURL": baseURL.withoutQueryOrUser, "headers": headers, "plugins": types])
    }
}

extension RESTEndpointRoute {
    /// The method and path alone, since the query, headers and body may be private.
    public var description: String { "\(method) \(path)" }

    public var customMirror: Mirror { Mirror(self, children: []) }
}
