import Foundation
import RestGenRuntime
import RestGenSchema

/// Calls a server as a generated client would, and holds its replies against the schema.
package final class Verifier {
    /// The format of a route's bodies, by its key; nil for JSON.
    package typealias Formats = @Sendable (String) -> (any RESTBodyFormat)?
    /// The values of a path's placeholders, in order.
    typealias Values = [String]

    package struct Options: Sendable {
        package var maximumRequests: Int = 200
        package var writes: Bool = false
        /// Values for placeholders, query parameters and headers, by name.
        package var parameters: [String: String] = [:]
        package var formats: Formats = { _ in nil }
        package var progress: @Sendable (String) -> Void = { _ in }

        package init() {}
    }

    /// The records of one list, as far as it was read.
    struct Listing {
        let route: Route
        let values: Values
        var items: [JSONValue]
    }

    /// Stands next to the transport. It counts requests, and lets no write through unless those are asked for.
    private struct Guard: RESTPlugin {
        let options: Options
        let left: Locked<Int>

        func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
            guard options.writes || request.method == .get || request.method == .head else {
                throw RESTError(.invalidRequest, "it is a write")
            }
            // What has been made is removed, whatever the count.
            guard request.method == .delete || left.withLock({ $0 > 0 }) else {
                throw RESTError(
                    .invalidRequest, "the bound of \(options.maximumRequests) requests was reached; see --max-requests")
            }
            let number = left.withLock { left in
                left -= 1
                return options.maximumRequests - left
            }
            options.progress("[\(number)] \(request.method) \(request.url.path(percentEncoded: true))")
            return try await next(request)
        }
    }

    let api: API
    let reader: ReplyReader
    let options: Options
    let client: RESTClient
    let synthesizer: Synthesizer
    /// Made-up values differ from run to run, so that a unique one is free.
    let firstSalt: Int = .random(in: 100_000..<1_000_000)
    var report: Report = Report()
    var listings: [Listing] = []
    /// Why no further request is worth sending.
    private var halt: String?

    package init(_ api: API, client: RESTClient, options: Options) {
        (self.api, reader, self.options) = (api, ReplyReader(api), options)
        synthesizer = Synthesizer(blueprint: reader.blueprint, seed: 1)
        self.client = client.with(plugins: [Guard(options: options, left: Locked(options.maximumRequests))])
    }

    package func run() async -> Report {
        // Every route is tried once before any is tried in depth, so that the bound is spent evenly.
        var waiting = api.allRoutes.filter { $0.method == .get || $0.method == .head }.sorted {
            $0.placeholders.count < $1.placeholders.count
        }
        var again: [(Route, Values)] = []
        while true {
            var left: [Route] = []
            for route in waiting {
                let choices = bindings(for: route)
                guard let first = choices.first else {
                    left.append(route)
                    continue
                }
                await visit(route, first)
                again += choices.dropFirst().map { (route, $0) }
            }
            guard left.count < waiting.count else { break }
            waiting = left
        }
        for route in waiting {
            let names = route.path.placeholders.filter { options.parameters[$0] == nil }
            report.skip(
                api.fullName(of: route),
                halt
                    ?? "no list gave a value for \(names.map(\.quoted).joined(separator: ", ")); pass --param \(names.first ?? "")=VALUE"
            )
        }
        for (route, values) in again { await visit(route, values) }
        for index in listings.indices
        where !listings[..<index].contains(where: {
            api.fullName(of: $0.route) == api.fullName(of: listings[index].route)
        }) {
            await checkPages(of: index)
            await checkQuery(of: listings[index])
            await checkRelations(of: listings[index])
        }
        let written = options.writes ? await checkWrites() : []
        for route in api.allRoutes
        where route.method != .get && route.method != .head && !written.contains(api.fullName(of: route)) {
            report.skip(
                api.fullName(of: route),
                options.writes
                    ? "it is not a create, update or delete of a record of our own" : "it writes; see --writes")
        }
        return report
    }

    /// The call, with the schema's conventions and none of its servers. Nil, and noted, if it cannot be made.
    func endpoint(_ route: Route, _ values: Values, despiteHalt: Bool = false) -> RESTEndpoint? {
        func skip(_ why: String) -> RESTEndpoint? {
            report.skip(api.fullName(of: route), why)
            return nil
        }
        if let halt, !despiteHalt { return skip(halt) }
        guard route.baseURL == nil, route.port == nil else { return skip("it has a server of its own") }
        guard route.result?.isRaw != true, route.result?.isStream != true else {
            return skip("files and streams are not read")
        }
        var endpoint = RESTEndpoint().route(RESTMethod(rawValue: route.method.rawValue), route.path.description, values)
            .timeout(route.timeout ?? 30)
            .reply(at: route.result?.envelope?.description).envelope(route.body?.envelope?.description)
            .fieldErrors(at: route.fieldErrors.path?.description).validationStatus(route.validationStatus)
        if api.forms == .php { endpoint = endpoint.phpForms() }
        if api.forms == .django { endpoint = endpoint.djangoForms() }
        if let format = options.formats(reader.blueprint.formatKey(of: route.wire)) {
            endpoint = endpoint.format(format)
        }
        for header in route.headers { endpoint = endpoint.header(header.name, header.value) }
        for (index, parameter) in (route.query + route.headerParameters).enumerated() {
            let own = (parameter.defaultValue ?? (parameter.type.isOptional ? nil : parameter.example)).flatMap(
                parameter.shape.wire)
            guard let value = given(parameter.wireName, parameter.name).map(JSONValue.string) ?? own else {
                if parameter.type.isOptional { continue }
                return skip("it needs \(parameter.wireName.quoted); pass --param \(parameter.wireName)=VALUE")
            }
            endpoint =
                index < route.query.count
                ? endpoint.query(parameter.wireName, value, style: parameter.style == .comma ? .comma : .repeat)
                : parameter.isCookie
                    ? endpoint.cookie(parameter.wireName, value) : endpoint.header(parameter.wireName, value)
        }
        if route.declinesAuth { endpoint = endpoint.noAuth() }
        for scheme in route.auth.choices.map(\.inRuntime).filter({ client.accepts($0) }).prefix(1) {
            endpoint = endpoint.optionalAuth(scheme)
        }
        return route.result?.pagination.map { endpoint.paginated(by: $0) } ?? endpoint
    }

    /// Sends a call, and reads its reply. A failure is a fault if the request `isSure` to be right, or the server's own.
    @discardableResult
    func call(
        _ route: Route, _ endpoint: RESTEndpoint, isSure: Bool, expectsRefusal: Bool = false, as check: String? = nil
    ) async -> Result<
        Reply, RESTError
    > {
        do {
            let exchange = try await client.exchange(endpoint)
            return .success(Reply(exchange: exchange, value: read(exchange.response, of: route, endpoint)))
        } catch {
            let error = error as? RESTError ?? RESTError(.transport, "\(error)")
            if !expectsRefusal || !error.isRefusal { note(error, of: route, isSure: isSure, as: check) }
            return .failure(error)
        }
    }

    struct Reply {
        let exchange: Exchange
        let value: JSONValue?
    }

    func read(_ response: RESTResponse, of route: Route, _ endpoint: RESTEndpoint) -> JSONValue? {
        guard route.method != .head, response.status != 204 || route.result?.shape.isList != true else { return nil }
        do {
            return reader.read(Array(try response.json), of: route, request: endpoint.description, into: &report)
        } catch {
            fault("the reply cannot be read: \(error)", of: route)
            return nil
        }
    }

    func note(_ error: RESTError, of route: Route, isSure: Bool, as check: String? = nil) {
        let (name, status) = (api.fullName(of: route), error.status ?? 0)
        if error.kind == .invalidRequest, "\(error)".contains("--max-requests") {
            halt = "the bound of \(options.maximumRequests) requests was reached; see --max-requests"
        }
        if status == 429 { halt = "the server answered 429, and asks to be left alone" }
        if error.isBreak, report.replyCount == 0 { halt = "\(error)" }
        if error.kind == .pagination || error.kind == .decoding || status == 500
            || isSure && error.kind == .status && ![401, 403, 408, 429].contains(status) && status < 500
        {
            return fault("\(error)", of: route, kind: check)
        }
        let hint = status == 401 || status == 403 ? "; set RESTGEN_TOKEN, or RESTGEN_USER and RESTGEN_PASSWORD" : ""
        report.skip(name + (check.map { ", " + $0 } ?? ""), halt ?? "\(error)\(hint)")
    }

    func fault(_ message: String, of route: Route, at location: SourceLocation? = nil, kind: String? = nil) {
        let name = api.fullName(of: route)
        report.add(.error, "\(name): \(message)", at: location ?? route.location, kind: name + (kind ?? ""))
    }

    /// The field as the route's reply has it.
    func field(_ name: String?, of route: Route) -> Blueprint.Field? {
        guard let object = route.resource.flatMap({ reader.blueprint.object($0.index) }) else { return nil }
        return (route.result?.recipe.flatMap { object.recipes[$0] } ?? object.fields).first { $0.name == name }
    }

    func key(of item: JSONValue, in route: Route) -> String? {
        let isOwn = route.resource.map { route.result.map { api.resolved($0.type).innermost } == .named($0) } ?? false
        guard isOwn else { return item["id"]?.scalarText }
        return field(route.resource.flatMap(api.resource)?.key?.field, of: route).flatMap { item[$0.path]?.scalarText }
    }

    func items(in value: JSONValue?, of route: Route) -> [JSONValue]? {
        (route.result?.pagination?.items.map { value?[$0] } ?? value)?.array
    }

    func given(_ names: String...) -> String? { names.lazy.compactMap { self.options.parameters[$0] }.first }

    private func visit(_ route: Route, _ values: Values) async {
        // A route that the schema has written out may need a state that these records are not in.
        guard let endpoint = endpoint(route, values),
            let reply = try? await call(
                route, endpoint, isSure: route.kind != .custom || values.isEmpty && route.query.isEmpty
            ).get()
        else { return }
        if route.kind == .action(.get), let asked = values.last, !options.parameters.values.contains(asked),
            let key = reply.value.flatMap({ key(of: $0, in: route) }), key != asked
        {
            fault("the server answers \(endpoint) with the record \(key.quoted)", of: route, kind: "key")
        }
        if let items = items(in: reply.value, of: route) {
            listings.append(Listing(route: route, values: values, items: items))
        }
    }

    /// Up to three sets of values for a route's placeholders, from the lists at the paths that lead to it.
    private func bindings(for route: Route) -> [Values] {
        var choices: [Values] = [[]]
        for parameter in route.pathParameters {
            let owner =
                parameter.role == .key
                ? route.resource : parameter.role == .parentKey ? api.parent(of: route)?.target : nil
            let stem = Self.stem(route.path, before: parameter.name)
            choices = choices.flatMap { values -> [Values] in
                if parameter.role != .key, let value = given(parameter.name) { return [values + [value]] }
                let sources = listings.filter { $0.values == values && Self.stem($0.route.path, before: nil) == stem }
                let own = listings.filter {
                    owner != nil && $0.route.resource == owner && $0.route.kind != .custom
                        && $0.values.starts(with: values)
                }
                let keys = (sources + own).flatMap { listing in
                    listing.items.compactMap {
                        (listing.route.kind == .custom ? $0[parameter.name]?.scalarText : nil)
                            ?? key(of: $0, in: listing.route)
                    }
                }
                return (Self.spread(keys) + (keys.isEmpty ? [given(parameter.name)].compactMap { $0 } : [])).map {
                    values + [$0]
                }
            }
            choices = Self.spread(choices)
        }
        return choices
    }

    /// The segments of a path, up to a placeholder, without names and without a suffix.
    private static func stem(_ path: PathTemplate, before placeholder: String?) -> [Substring] {
        let text = path.parts.prefix { $0 != placeholder.map(PathTemplate.Part.placeholder) }.map {
            if case .literal(let text) = $0 { text } else { "*" }
        }
        return text.joined().split(separator: "/").map {
            $0.hasSuffix(".json") || $0.hasSuffix(".xml") ? $0.prefix { $0 != "." } : $0
        }
    }

    /// The first, the last and one between.
    static func spread<Item: Hashable>(_ items: [Item]) -> [Item] {
        var seen: Set<Item> = []
        return (items.isEmpty ? [] : [items[0], items[items.count - 1], items[items.count / 2]]).filter {
            seen.insert($0).inserted
        }
    }
}

extension RESTError {
    /// Whether the server has found fault with a request's values.
    var isRefusal: Bool { status == 400 || status == 422 }
}

extension AuthScheme {
    fileprivate var inRuntime: RESTAuthScheme {
        switch self {
        case .basic: .basic
        case .bearer, .anyOf: .bearer
        case .header(let name, let prefix): .header(name, prefix: prefix)
        case .query(let name): .query(name)
        case .cookie(let name): .cookie(name)
        }
    }
}

extension RESTEndpoint {
    fileprivate func paginated(by pages: Pagination) -> RESTEndpoint {
        func part(_ source: Pagination.Source?) -> RESTReplyPart? {
            switch source {
            case .body(let path): .body(path.description)
            case .header(let name): .header(name)
            case nil: nil
            }
        }
        let style: RESTPagination =
            switch pages.style {
            case .page: .page(pages.parameter)
            case .offset: .offset(pages.parameter)
            case .cursor: .cursor(pages.parameter)
            case .link: .link
            }
        return paginated(
            style, inBody: pages.isInBody, first: pages.first, probesFirst: pages.probesFirst, next: part(pages.next),
            more: part(pages.more),
            last: part(pages.last), pages: part(pages.pages), total: part(pages.total), items: pages.items?.description)
    }
}
