import Foundation
import RestGenJSON
import RestGenRuntime

extension FuzzTarget {
    static let jsonWords: [String] = [
        "null", "true", "false", #"\u00e9"#, #"\ud83d\ude00"#, #"\u0000"#, "1e400", "1e-400", "-0", ".0", "e+", "😀",
        "9223372036854775807", "-9223372036854775808", "9007199254740993", "[]", "{}", #""":"#, "\u{FEFF}",
    ]
    private static let plain: String = #"""
        {"text":"a\n","count":-12,"big":4e3,"ratio":0.25,"flag":true,"note":null,"level":"low","tags":["x","é"],
        "scores":{"a":1},"gaps":[1.5,null],"parts":[{"id":1,"name":"n","parts":[{"id":2}]}],"other":[{}]}
        """#

    /// The reader takes what the grammar does, and the writer gives it back.
    static let json: FuzzTarget = FuzzTarget(
        name: "json", maxLength: 600, words: jsonWords,
        seeds: { [plain, "-12.50e+3", #""\"\\\/\b\u20AC€""#, String(repeating: "[", count: 257)] },
        check: { data in
            let grammar = JSONGrammar(data)
            let isValid = grammar.map { $0.depth <= Nesting.limit } ?? false
            let isSkipped = data.withUnsafeBytes { bytes in
                var reader = JSONReader(bytes)
                return (try? reader.skipValue()) != nil && (try? reader.finish()) != nil
            }
            try require(isSkipped == isValid, "the reader passes over just what the grammar allows")
            let value = try? data.withUnsafeBytes { try JSONValue(parsing: $0) }
            try require((value != nil) == (isValid && grammar?.hasLoneSurrogate == false), "just valid text is read")
            guard let value else { return }
            for text in [value.description, value.prettyDescription] {
                let copy = try JSONValue(parsing: text)
                try require(JSONGrammar(Data(text.utf8)) != nil, "the writer writes JSON")
                try require(copy == value && copy.hashValue == value.hashValue, "a value survives writing")
            }
            try grammar?.numbers.forEach(checkNumber)
        })

    /// What a generated model reads it can write, and that is read and written alike from then on.
    static let model: FuzzTarget = FuzzTarget(
        name: "model", maxLength: 400, isTree: true, words: jsonWords,
        seeds: {
            [
                plain, #"{"left":1,"right":{"left":["a",[2]]}}"#,
                #"{"kind":"frame","inner":{"radius":2,"kind":"disc"}}"#,
                #"{"price":"1.50","at":"2024-02-29T09:30:00.5+01:00","day":"2024-02-29","link":"https://a.example/b"}"#,
                #"{"id":"123e4567-e89b-12d3-a456-426614174000","bytes":"AAE-","any":{"a":[1e400]}}"#,
                #"{"home":{"city":"Oslo"},"scores":[1,2],"times":[{"n":1}],"size":null,"kept":[1,"x"],"more":true}"#,
                #"{"seconds":1.5,"millis":1e12,"factor":"2.5","stamps":"1,2","token":"-_8","day":"29/02/2024","agreed":"Y"}"#,
            ]
        },
        check: { data in
            try checkModel(Plain.self, data, isExact: true)
            try checkModel(Texts.self, data)
            try checkModel(Placed.self, data, isExact: true)
            try checkModel(Turned.self, data)
            try checkModel(Figure.self, data, isExact: true)
            try checkModel(Tree.self, data)
        })

    static let decoder: FuzzTarget = FuzzTarget(
        name: "decoder", maxLength: 300, words: jsonWords,
        seeds: { [plain, #"{"text":"","count":0,"ratio":0,"flag":false,"tags":[]}"#] },
        check: { _ = try DecoderComparison($0) })

    private static func checkNumber(_ text: String) throws {
        let (double, whole, number) = try Data(text.utf8).withUnsafeBytes { bytes in
            var reader = JSONReader(bytes)
            let token = try reader.numberToken()
            return (reader.double(of: token), reader.int64(of: token), reader.number(of: token))
        }
        let nearest = Double(text).flatMap { $0.isFinite ? $0 : nil }
        try require(double?.bitPattern == nearest?.bitPattern, "\(text) is read as the nearest Double")
        try require(whole == number.int64 && whole.map { JSONNumber($0) == number } != false, "\(text) is exact")
        if let decimal = number.decimal, text.utf8.count <= 38 {
            try require(JSONNumber(decimal) == number, "\(text) keeps its digits as a Decimal")
        }
        guard let double else { return }
        let written = try double.jsonData().text
        try require(JSONNumber(text: written)?.double == double, "\(double) is not written as \(written)")
    }

    /// A value is not exact if it holds a time, which is written to a microsecond or less, or may be read as a twin.
    private static func checkModel<Value: RESTValue>(_ type: Value.Type, _ data: Data, isExact: Bool = false) throws {
        let value: Value
        do {
            value = try Value(json: data)
        } catch {
            return try require(error is RESTDecodingError || error is JSONSyntaxError, "no \(type) throws \(error)")
        }
        try require(JSONGrammar(data) != nil, "a \(type) is read only from JSON")
        let written = try value.jsonData()
        let copy = try Value(json: written)
        try require(!isExact || (copy == value && copy.hashValue == value.hashValue), "a \(type) survives writing")
        try require(try copy.jsonValue() == JSONValue(json: written), "\(written.text) is written back as it is")
    }
}
