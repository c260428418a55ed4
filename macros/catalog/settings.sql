{# A var that comes from env_var() or from Jinja is text, and the text "False" is truthy. #}
{% macro catalog_switch(name) %}
    {{ return(var(name, false) | string | lower not in ["false", "no", "0", "none", ""]) }}
{% endmacro %}


{# A var that holds one name or a list of them. #}
{% macro catalog_names(name, default=[]) %}
    {% set given = var(name, default) or [] %} {{ return([given] if given is string else given) }}
{% endmacro %}


{#
    The fields of a catalog entry. The recorded ones are columns of rowcall_history, which users keep
    for good: never rename, retype or remove one. A new one needs a higher format_version.
#}
{% macro catalog_fields() %}
    {% set text = rowcall.spell("text_type") %}
    {% set recorded = {
        "kind": text,
        "asset_id": text,
        "item": text,
        "asset_name": text,
        "asset_type": text,
        "relation_name": text,
        "materialization": text,
        "owner": text,
        "group_name": text,
        "tags": text,
        "description": text,
        "data_type": text,
        "is_sensitive": "boolean",
        "is_important": "boolean",
        "test_count": "bigint",
    } %}
    {% set types = dict(
        entry_id=text,
        package_name=text,
        file_path=text,
        ordinal_position="bigint",
        is_in_warehouse="boolean",
        **recorded
    ) %}
    {{ return({"format_version": 1, "recorded": recorded | list, "types": types, "text": text}) }}
{% endmacro %}
