import Foundation
import RestGenRuntime

// The build plugin generates these types from the two schemas beside this file.
let customer = try ShopUser(json: Data(#"{"id": 1, "full_name": "Ada Lovelace"}"#.utf8))
let product = try ShopProduct(json: Data(#"{"id": 7, "title": "Punched cards", "price": 19.99}"#.utf8))
let recipient = try MailUser(json: Data(#"{"id": 3, "address": "ada@example.com"}"#.utf8))

print("\(customer.fullName) <\(recipient.address)> ordered \(product.title) for \(product.price)")
for json in [try customer.jsonData(), try product.jsonData()] {
    print(String(decoding: json, as: UTF8.self))
}
