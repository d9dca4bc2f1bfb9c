@_exported import RestGenJSON

/// The form of generated code that this runtime runs. Only generated code names it.
///
/// Each generated file names the form that it needs. Against an older runtime, which lacks that name, the
/// compiler's error quotes it, so the name is the advice.
@_documentation(visibility: internal)
public enum RESTCompatibility {
    /// The first form.
    public enum NeedsRestGenRuntimeWithFormat1 {}
}
