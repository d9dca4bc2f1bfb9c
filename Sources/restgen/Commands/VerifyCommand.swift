import Foundation
import RestGenCommandLine
import RestGenRuntime
import RestGenSchema
import RestGenVerify
import RestGenXML

struct VerifyCommand: Command {
    private static let baseURL: Option = Option(
        "--base-url", valueName: "URL", help: "The server to call. The schema's own is never used.")
    private static let traffic: Option = Option(
        "--har", valueName: "FILE", help: "Check recorded traffic, and call no server.")
    private static let writes: Option = Option("--writes", help: "Also create, change and delete records of its own.")
    private static let bound: Option = Option(
        "--max-requests", valueName: "N", help: "Send at most so many requests; 200 by default.")
    private static let parameter: Option = Option(
        "--param", valueName: "NAME=VALUE", repeats: true, help: "The value of a placeholder, a parameter or a header.")

    let name: String = "verify"
    let summary: String = "Check that a server does what its schema says."
    let discussion: String = """
        It sends only GET and HEAD unless --writes is given. A token or key is taken from RESTGEN_TOKEN,
        and a user from RESTGEN_USER and RESTGEN_PASSWORD. The exit status is 1 if it finds a fault, or
        could read no reply.
        """
    let operands: [Operand] = [.schema]
    let options: [Option] = [baseURL, traffic, writes, bound, parameter, .only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let url = try arguments.value(of: Self.baseURL, as: "an http or https URL") {
            URL(string: $0).flatMap { ["http", "https"].contains($0.scheme) && $0.host != nil ? $0 : nil }
        }
        guard url?.user == nil else {
            throw UsageError("put the user in RESTGEN_USER and RESTGEN_PASSWORD, not in the URL")
        }
        guard url != nil || arguments.has(Self.traffic) else { throw UsageError("give --base-url or --har") }
        guard !arguments.has(Self.traffic) || !arguments.has(Self.writes) else {
            throw UsageError("'--writes' needs a server, not '--har'")
        }
        var options = Verifier.Options()
        options.writes = arguments.has(Self.writes)
        options.maximumRequests =
            try arguments.value(of: Self.bound, as: "a number above 0") { Int($0).flatMap { $0 > 0 ? $0 : nil } }
            ?? options.maximumRequests
        for pair in arguments.values(of: Self.parameter).map({ $0.split(separator: "=", maxSplits: 1) }) {
            guard pair.count == 2 else { throw UsageError("'--param' takes NAME=VALUE") }
            options.parameters[String(pair[0])] = String(pair[1])
        }
        let schema = try LoadedSchema.reporting(arguments, isQuiet: true)
        guard let api = schema.api else { return .failure }
        let (xml, jsonAPI) = (RESTXMLFormats(api.wire), api.jsonAPIDescription.map { RESTJSONAPIFormats($0) })
        options.formats = { jsonAPI?.format(of: $0) ?? xml.format(of: $0) }
        let parameters =
            api.allRoutes.flatMap { $0.query.filter(\.isSecret) + $0.headerParameters }
            + api.resources.flatMap { $0.listQuery.parameters.filter(\.isSecret) }
        let credentials = Credentials(
            others: parameters.compactMap { options.parameters[$0.wireName] ?? options.parameters[$0.name] })
        options.progress = { try? Console.errors.write(credentials.hidden(in: $0).printable + "\n") }

        let report: Report
        if let path = arguments.value(of: Self.traffic) {
            do {
                report = Report(checking: try recording(at: path), against: api, baseURL: url, formats: options.formats)
            } catch let fault as Diagnostic {
                Console.report([fault], in: [])
                return .failure
            }
        } else {
            report = verify(
                api, client: RESTClient(baseURL: url ?? URL(filePath: "/"), auth: credentials.auth), options)
        }
        let unreached =
            report.unreached.isEmpty
            ? [] : ["Not checked:"] + report.unreached.map { "  \($0.what): \($0.why)".printable }
        let summary = "Replies read: \(report.replyCount). Faults: \(report.faultCount)."
        let findings = schema.render(
            report.findings.map { Diagnostic($0.severity, credentials.hidden(in: $0.message), at: $0.location) },
            colored: Console.output.isColored)
        try Console.output.write(
            findings + credentials.hidden(in: (unreached + [summary]).joined(separator: "\n")) + "\n")
        return report.faultCount > 0 || report.replyCount == 0 ? .failure : .success
    }

    private func recording(at path: String) throws -> HARFile {
        let source = try SourceText(
            path: path, contents: HARFile.mended(try InputFile.bytes(at: path, limit: HARFile.sizeLimit)))
        guard let traffic = HARFile(try source.readingJSON { try JSONValue(parsing: $0) }) else {
            throw Diagnostic(
                .error, "this is not a HAR file, which has its requests at 'log.entries'",
                at: SourceLocation(file: path))
        }
        return traffic
    }

    private func verify(_ api: API, client: RESTClient, _ options: Verifier.Options) -> Report {
        let (done, result) = (DispatchSemaphore(value: 0), Locked(Report()))
        Task.detached {
            let report = await Verifier(api, client: client, options: options).run()
            result.withLock { $0 = report }
            done.signal()
        }
        done.wait()
        return result.withLock { $0 }
    }
}

/// What the environment has to sign in with.
private struct Credentials: Sendable {
    let auth: RESTAuth?
    private let secrets: [String]

    /// `others` are further values to hide.
    init(others: [String]) {
        func value(_ name: String) -> String? {
            ProcessInfo.processInfo.environment["RESTGEN_" + name].flatMap { $0.isEmpty ? nil : $0 }
        }
        let (token, user, password) = (value("TOKEN"), value("USER"), value("PASSWORD") ?? "")
        let basic = user.map { RESTAuth.basic(username: $0, password: password) }
        let key = token.map { RESTAuth.key($0).and(.bearer($0)) }
        auth = key.map { key in basic.map(key.and) ?? key } ?? basic
        let plain = [token, password, user.map { Data("\($0):\(password)".utf8).base64EncodedString() }].compactMap {
            $0
        }.filter { !$0.isEmpty }
        secrets = (plain + others.filter { $0.count > 3 }).flatMap {
            [$0, PercentEncoding.escape($0), String(JSONValue.string($0).description.dropFirst().dropLast())]
        }
    }

    /// A server may repeat a credential in a reply.
    func hidden(in text: String) -> String { secrets.reduce(text) { $0.replacing($1, with: "hidden") } }
}
