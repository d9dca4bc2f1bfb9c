import Foundation
import RestGenRuntime

/// The median CPU seconds of each piece of work. They take turns, so that a busy machine slows all alike.
func medians(_ works: [() throws -> Void]) throws -> [Double] {
    var times = works.map { _ in [Double]() }
    for _ in 0..<15 {
        for (index, work) in works.enumerated() {
            let start = clock()
            try work()
            times[index].append(Double(clock() - start) / Double(CLOCKS_PER_SEC))
        }
    }
    return times.map { $0.sorted()[$0.count / 2] }
}

func compare<Ours: RESTValue & Decodable, Theirs: Codable>(
    _ name: String, _ json: Data, _ ours: Ours.Type, _ theirs: Theirs.Type
) throws {
    let (decoder, encoder) = (JSONDecoder(), JSONEncoder())
    (decoder.dateDecodingStrategy, encoder.dateEncodingStrategy) = (.iso8601, .iso8601)
    let (ourValue, theirValue) = (try Ours(json: json), try decoder.decode(theirs, from: json))
    guard try JSONValue(json: ourValue.jsonData()) == JSONValue(json: encoder.encode(theirValue)) else {
        print("\(name): the two sides do not hold the same values")
        exit(1)
    }
    let times = try medians([
        { _ = try Ours(json: json) }, { _ = try decoder.decode(theirs, from: json) },
        { _ = try ourValue.jsonData() }, { _ = try encoder.encode(theirValue) },
        { _ = try JSONDecoder().decode(ours, from: json) },
    ])
    let megabytes = Double(json.count) / 1e6
    let figures = [megabytes, megabytes / times[0], times[1] / times[0], times[3] / times[2], times[1] / times[4]]
    print("| \(name) |", String(format: "%.1f | %.0f | %.1fx | %.1fx | %.2fx |", arguments: figures))
}

let orders = (0..<35_000).map { number in
    Order(
        id: number, reference: "ORD-\(number * 7919)", customerName: "Customer number \(number)",
        email: "customer\(number)@example.com", note: number % 3 == 0 ? "Leave it at the \"back\" door" : nil,
        total: Double(number * 37 % 100_000) / 100, quantity: number % 9, isPaid: number % 2 == 0,
        createdAt: Date(timeIntervalSince1970: Double(1_700_000_000 + number * 61)),
        tags: ["web", "batch-\(number % 50)"],
        address: OrderAddress(
            street: "\(number % 200) Station Road", city: "Tromsø", postcode: "N-\(9000 + number % 99)"))
}
print("| Input | MB | Decoding, MB/s | Decoding | Encoding | Decoding through `Codable` |\n|---|---|---|---|---|---|")
try compare("a list of orders", orders.jsonData(), [Order].self, [Synthesised.Order].self)

if let corpus = ProcessInfo.processInfo.environment["RESTGEN_CORPUS"].map(URL.init(fileURLWithPath:)) {
    let placeholder = try Data(contentsOf: corpus.appendingPathComponent("payloads/jsonplaceholder.json"))
    try compare("JSONPlaceholder's comments and photos", placeholder, Placeholder.self, Synthesised.Placeholder.self)
    let pages = try [JSONValue](
        json: Data(contentsOf: corpus.appendingPathComponent("payloads/github/paginate-issues.json")))
    let issues = Array(repeatElement(pages.flatMap { $0["response"]?.array ?? [] }, count: 40).joined())
    try compare("GitHub's issues", issues.jsonData(), [Issue].self, [Synthesised.Issue].self)
}
