import Foundation
import RestGenRuntime

func data(_ text: String) -> Data { Data(text.utf8) }

func text(_ data: Data) -> String { String(decoding: data, as: UTF8.self) }

extension RESTValue {
    init(reading text: String) throws { try self.init(json: data(text)) }

    var written: String { get throws { text(try jsonData()) } }
}
