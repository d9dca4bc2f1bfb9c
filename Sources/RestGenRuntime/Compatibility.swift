@_exported import RestGenJSON

/// The form of generated code that this runtime runs. Only generated code names it.
///
/// Each generated file names its form. An older runtime lacks the name, and the compiler's error quotes it, so the name
/// is the advice. A newer one says what to do.
@_documentation(visibility: internal)
public enum RESTCompatibility {
    @available(*, unavailable, message: "this file is from an older restgen; regenerate it with 'restgen generate'")
    public enum NeedsRestGenRuntimeWithFormat1 {}

    /// The present form.
    public enum NeedsRestGenRuntimeWithFormat2 {}
}
