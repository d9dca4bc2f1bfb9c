import Foundation

/// Repeats idempotent requests after a broken connection, a timeout, or a status that asks for patience.
public struct RESTRetryPlugin: RESTPlugin {
    /// The statuses that are worth another attempt.
    public var statuses: Set<Int> = [408, 429, 502, 503, 504]
    /// Which requests are safe to repeat: by default, those with an idempotent method or an `Idempotency-Key`.
    public var canRepeat: @Sendable (RESTRequest) -> Bool = {
        $0.method.isIdempotent || $0.headers["Idempotency-Key"] != nil
    }

    private let attempts: Int
    private let delay: Duration
    private let maximumDelay: Duration
    private let clock: any Clock<Duration>

    /// `attempts` counts the first one. Waits start at `delay` and double, each shortened at random by up to half.
    ///
    /// A `Retry-After` header replaces the wait; if it asks for more than `maximumDelay`, its reply is final.
    public init(
        attempts: Int = 3, delay: Duration = .milliseconds(500), maximumDelay: Duration = .seconds(30),
        clock: any Clock<Duration> = ContinuousClock()
    ) {
        self.attempts = attempts
        self.delay = delay
        self.maximumDelay = maximumDelay
        self.clock = clock
    }

    public func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        guard attempts > 1, canRepeat(request) else { return try await next(request) }
        var backoff = min(delay, maximumDelay)
        for _ in 1..<attempts {
            var wait = backoff * Double.random(in: 0.5...1)
            do {
                let response = try await next(request)
                guard statuses.contains(response.status) else { return response }
                wait = Self.retryAfter(response) ?? wait
                guard wait <= maximumDelay else { return response }
            } catch let error as RESTError where error.kind == .transport || error.kind == .timedOut {
                // The last attempt, below, throws its error.
            }
            try await clock.sleep(for: wait)
            backoff = min(backoff * 2, maximumDelay)
        }
        return try await next(request)
    }

    private static func retryAfter(_ response: RESTResponse) -> Duration? {
        guard let text = response.headers["Retry-After"]?.trimmingCharacters(in: .whitespaces) else { return nil }
        // The server's own Date is the base, since this device's clock may be wrong.
        let seconds = Double(text) ?? date(text)?.timeIntervalSince(response.headers["Date"].flatMap(date) ?? Date())
        guard let seconds, !seconds.isNaN else { return nil }
        return .seconds(min(max(seconds, 0), 1e9))
    }

    private static func date(_ text: String) -> Date? {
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
