import Foundation
import RestGenCommandLine
import RestGenEmit
import RestGenMock
import RestGenSQLite
import RestGenSchema
import RestGenXML

struct ServeCommand: Command {
    let name: String = "serve"
    let summary: String = "Run a mock of a schema's API over HTTP."
    let discussion: String = """
        Prints its URL once it listens, and runs until Ctrl-C.
        The page at /_restgen/ shows the records and requests, and controls latency and failures.
        """
    let operands: [Operand] = [.schema]
    let options: [Option] = ServeSettings.options + [.only]

    func run(_ arguments: Arguments) throws -> ExitStatus {
        let settings = try ServeSettings(arguments)
        guard let api = try LoadedSchema.reporting(arguments).api else { return .failure }
        let mock: MockServer
        do {
            mock = try makeMock(of: api, settings)
        } catch let fault as Diagnostic {
            try Console.errors.write(fault.description.printable + "\n")
            return .failure
        }
        mock.latency = settings.latency
        mock.ignoresUnknownParameters = settings.ignoresUnknownParameters

        let signals = StopSignals()
        let printer = RequestPrinter(redactor: TargetRedactor(blueprint: mock.backend.blueprint))
        if !settings.isQuiet { mock.onRequest = { printer.print($0) } }
        let url = try mock.startListening(
            port: settings.port, host: settings.host, allowedOrigins: settings.origins,
            threads: min(ProcessInfo.processInfo.activeProcessorCount, 4))
        let address = url.absoluteString.trimmingCharacters(in: ["/"])
        var greeting = "Serving \(mock.backend.blueprint.name.printable) at \(address)\n"
        if !settings.isQuiet { greeting += "Records, requests and controls: \(address)/_restgen/\n" }
        printer.start(with: greeting)

        signals.wait()
        mock.stop()
        printer.finish()
        return .success
    }

    private func makeMock(of api: API, _ settings: ServeSettings) throws -> MockServer {
        let data = try settings.dataPath.map(DataFile.init)
        let store: any RESTRecordStore =
            try settings.databasePath.map { try RESTSQLiteStore(path: $0) } ?? RESTMemoryStore()
        do {
            let blueprint = SwiftGenerator.blueprint(for: api)
            let (xml, jsonAPI) = (RESTXMLFormats(blueprint), api.jsonAPIDescription.map { RESTJSONAPIFormats($0) })
            let mock = try MockServer(
                blueprint: blueprint, store: store, seed: settings.seed, data: data?.json,
                formats: { jsonAPI?.format(of: $0) ?? xml.format(of: $0) })
            // With no excerpt, since the data may be private.
            Console.report(data?.warnings(for: mock.backend.dataChanges) ?? [], in: [])
            return mock
        } catch let error as MockError {
            if let fault = data?.fault(for: error) { throw fault }
            throw settings.databasePath.map { MockError("cannot serve from '\($0)': \(error)") } ?? error
        }
    }
}
