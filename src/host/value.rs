//! Reading and calling JavaScript values that may throw at every touch.

use js_sys::{Array, Function, JsString, Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn array_is_array(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["Object", "prototype", "toString"], js_name = call)]
    fn object_tag(value: &JsValue) -> Result<String, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn object_keys(value: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Object, js_name = assign)]
    fn assign(target: &JsValue, source: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = from)]
    fn array_from(iterable: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = JSON)]
    pub fn stringify(value: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = JSON)]
    pub fn parse(text: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = String)]
    fn string_of(value: &JsValue) -> Result<String, JsValue>;
    #[wasm_bindgen(js_name = Number)]
    pub fn number_of(text: &str) -> f64;
}

pub fn try_get(target: &JsValue, key: &str) -> Result<JsValue, JsValue> {
    Reflect::get(target, &key.into())
}

/// `undefined` when the property cannot be read.
pub fn get(target: &JsValue, key: &str) -> JsValue {
    if is_object(target) { try_get(target, key).unwrap_or_default() } else { JsValue::UNDEFINED }
}

pub fn set(target: &JsValue, key: &str, value: &JsValue) {
    // Only our own fresh objects are written to.
    let _ = Reflect::set(target, &key.into(), value);
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(key, value)| set(&object, key, value));
    object
}

/// Unlike a loop of `set`, this keeps a key named `__proto__`.
pub fn object_of_texts(fields: &[(String, String)]) -> JsValue {
    let pairs = array(fields.iter().map(|(key, text)| array([key.into(), text.into()])));
    from_entries(&pairs).unwrap_or_default()
}

pub fn from_entries(pairs: &JsValue) -> Result<JsValue, JsValue> {
    Object::from_entries(pairs).map(JsValue::from)
}

pub fn shallow_copy(source: &JsValue) -> Result<JsValue, JsValue> {
    assign(&Object::new(), source)
}

pub fn array(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

pub fn array_of_texts(texts: &[String]) -> JsValue {
    array(texts.iter().map(JsValue::from))
}

pub fn item(list: &JsValue, index: u32) -> Result<JsValue, JsValue> {
    Reflect::get_u32(list, index)
}

pub fn items(iterable: &JsValue) -> Result<Vec<JsValue>, JsValue> {
    Ok(array_from(iterable)?.iter().collect())
}

pub fn number(value: &JsValue) -> Option<f64> {
    value.as_f64()
}

pub fn text_length(value: &JsValue) -> Option<u32> {
    value.is_string().then(|| value.unchecked_ref::<JsString>().length())
}

pub fn call(function: &JsValue, argument: &JsValue) -> Result<JsValue, JsValue> {
    function.unchecked_ref::<Function>().call1(&JsValue::UNDEFINED, argument)
}

pub fn call_method(target: &JsValue, name: &str) -> Result<JsValue, JsValue> {
    try_get(target, name)?.unchecked_ref::<Function>().call0(target)
}

pub fn is_object(value: &JsValue) -> bool {
    value.is_object() || value.is_function()
}

pub fn is_array(value: &JsValue) -> bool {
    array_is_array(value).unwrap_or(false)
}

/// `Map` for what `Object.prototype.toString` calls `[object Map]`.
pub fn kind(value: &JsValue) -> String {
    let tag = object_tag(value).unwrap_or_default();
    tag.strip_prefix("[object ").and_then(|tag| tag.strip_suffix(']')).unwrap_or_default().to_owned()
}

pub fn length(list: &JsValue) -> u32 {
    get(list, "length").as_f64().unwrap_or(0.0) as u32
}

pub fn entries(object: &JsValue) -> Result<Vec<(String, JsValue)>, JsValue> {
    let entry = |key: JsValue| Ok((key.as_string().unwrap_or_default(), Reflect::get(object, &key)?));
    object_keys(object)?.iter().map(entry).collect()
}

/// As `String(value)` writes it. For numbers, that also keeps float formatting out of the binary.
pub fn display(value: &JsValue) -> String {
    string_of(value).unwrap_or_default()
}
