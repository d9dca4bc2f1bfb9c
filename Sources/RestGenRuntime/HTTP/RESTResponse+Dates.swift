import Foundation

extension RESTResponse {
    /// How long the server asks to be left alone.
    package var retryAfter: Duration? {
        guard let text = headers["Retry-After"]?.trimmingCharacters(in: .whitespaces) else { return nil }
        // The server's own Date is the base, since this device's clock may be wrong.
        let seconds = Double(text) ?? date("Retry-After")?.timeIntervalSince(date("Date") ?? Date())
        guard let seconds, !seconds.isNaN else { return nil }
        return .seconds(min(max(seconds, 0), 1e9))
    }

    func date(_ header: String) -> Date? {
        guard let text = headers[header] else { return nil }
        let formatter = DateFormatter()
        formatter.locale = Locale(identifier: "en_US_POSIX")
        formatter.timeZone = .gmt
        let plain = text.split(separator: " ").joined(separator: " ")
        // HTTP has three forms. The second has a year of two digits.
        formatter.twoDigitStartDate = Date(timeIntervalSinceNow: -50 * 365 * 86_400)
        return ["EEE, dd MMM yy HH:mm:ss zzz", "EEEE, dd-MMM-yy HH:mm:ss zzz", "EEE MMM d HH:mm:ss yyyy"].lazy
            .compactMap {
                formatter.dateFormat = $0
                return formatter.date(from: plain)
            }.first
    }
}
