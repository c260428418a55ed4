{% set coverage = ref("rowcall_coverage").render() %}
{% call rowcall.checked([]) %}
    {% set name = "rowcall_catalog_min_coverage" %}
    select asset_name, tested_column_count, column_count, column_coverage, owner
    from {{ coverage }}
    where column_coverage < {{ rowcall.number(name, var(name, 0), 0, 1) }}
{% endcall %}
