# Brazilian Portuguese. Model-made from en.yml, which explains the phrases.

verdicts:
  failed: "REPROVADO"
  passed: "APROVADO"
  incomplete: "INCOMPLETO"

labels:
  pass: "OK"
  warn: "AVISO"
  fail: "FALHA"
  error: "ERRO"
  skipped: "IGNORADO"
  stale: "ATRASADO"
  broken: "QUEBRADO"

totals:
  error: {one: "{count} erro", other: "{count} erros"}
  fail: {one: "{count} falha", other: "{count} falhas"}
  warn: {one: "{count} aviso", other: "{count} avisos"}
  skipped: {one: "{count} ignorada", other: "{count} ignoradas"}
  pass: {one: "{count} aprovada", other: "{count} aprovadas"}

report:
  comma: ", "
  thousands: "."
  seconds: "{seconds} s"
  billed: "{megabytes} MiB cobrados"
  owner: "responsável: {owner}"
  note: "observação"
  skipped: "Ignoradas: {names}"
  sql: "SQL de todas as linhas"
  left_out: "Omitido para caber no limite de tamanho: {what}. O relatório JSON tem tudo."
  left_out_sql: "o SQL"
  masks: "‹…› está mascarado: x representa uma letra e #, um dígito."
  mask_groups: "‹…› está mascarado: x representa uma letra e #, um dígito. Em uma coluna, a mesma letra ao final indica o mesmo valor."
  left_out_rows: "as linhas além de {count} em cada verificação"
  left_out_checks: {one: "{count} verificação", other: "{count} verificações"}

counts:
  rows: {one: "{count} linha", other: "{count} linhas"}
  rows_of: {one: "{failing} de {count} linha", other: "{failing} de {count} linhas"}
  values: {one: "{count} valor, {rows}", other: "{count} valores, {rows}"}
  groups: {one: "{count} grupo", other: "{count} grupos"}
  results: {one: "{count} resultado", other: "{count} resultados"}
  reported: "o dbt contou {count}"
  observed: "observado: {value}"
  share: "{rows}, {share} das testadas"
  shown: {one: "{rows} ({count} exibida)", other: "{rows} ({count} exibidas)"}
  newest: "a linha mais recente tem {age} ({time})"
  unit_diff: "teste unitário"

ages:
  second: {one: "{count} segundo", other: "{count} segundos"}
  minute: {one: "{count} minuto", other: "{count} minutos"}
  hour: {one: "{count} hora", other: "{count} horas"}
  day: {one: "{count} dia", other: "{count} dias"}
  week: {one: "{count} semana", other: "{count} semanas"}
  month: {one: "{count} mês", other: "{count} meses"}
  quarter: {one: "{count} trimestre", other: "{count} trimestres"}
  year: {one: "{count} ano", other: "{count} anos"}

duties:
  fresh: "{name} deve estar em dia"
  fresh_within: "a última carga de {name} deve ter no máximo {age}"
  build: "a construção de {name} deve funcionar"
  run: "o hook {name} deve ser executado"

cells:
  blank: "só espaços"
  leading_space: "espaço no início"
  trailing_space: "espaço no fim"
  line_break: "quebra de linha"
  tab: "tabulação"
  full_width: "caracteres de largura total"
  half_width_kana: "kana de meia largura"
  broken_character: "caractere corrompido"
  invisible: "caractere invisível"

remarks:
  stale: "Estes resultados estão desatualizados: o dbt foi executado depois e não deixou resultados de testes. Execute `dbt test` de novo ou use `rowcall test`."
  interrupted: "A execução foi interrompida, e algumas verificações não rodaram. Execute de novo."
  log_cut: "O log termina antes do fim da execução, e podem faltar resultados. Forneça o log inteiro, gravado sem --quiet, ou execute os testes de novo."
  dbt_failed: "O dbt relatou uma falha que nenhum destes resultados explica. Veja o log dele."
  sources_broke: {one: "O dbt não conseguiu verificar a atualidade de {count} fonte, listada como ignorada. O log dele diz por quê, e `rowcall test --freshness` também.", other: "O dbt não conseguiu verificar a atualidade de {count} fontes, listadas como ignoradas. O log dele diz por quê, e `rowcall test --freshness` também."}
  sources_unknown: "As fontes listadas como ignoradas não foram selecionadas, ou suas consultas falharam. Só o dbt.log dessa verificação diz qual é o caso: indique a pasta dele com --log-path, ou use `rowcall test --freshness`."
  skipped_after_known: "O dbt ignorou outras verificações por causa de uma falha que a linha de base conhece. `rowcall build` só segue adiante com um dbt que ele possa executar no próprio processo. Caso contrário, tire --fail-fast e execute `dbt build --exclude-resource-types test` e depois `rowcall test`."
  dbt_changed: "Neste dbt, {names} não existe ou mudou, por isso o dbt comum fez o trabalho que depende disso. Um Rowcall mais novo pode conhecer este dbt."
  dbt_untested: "As leituras não são compartilhadas no dbt {version}, com o qual o Rowcall não foi testado. Os testes rodaram no dbt comum."
  own_fault: "O Rowcall encontrou um {fault} inesperado, por isso o dbt comum fez essa parte do trabalho. Relate isso como um defeito do Rowcall."
  log_unwritten: "O dbt não conseguiu gravar todo o log. Libere espaço na pasta de logs."
  earlier_runs: {one: "O log tem {count} execução de testes anterior; esta é a última.", other: "O log tem {count} execuções de testes anteriores; esta é a última."}
  results_missing: {one: "{count} resultado não está no log.", other: "{count} resultados não estão no log."}
  no_project: "Só foi possível ler o log, por isso não há linhas: {error}"
  unmatched: "O seletor {selector} não corresponde a nada."
  nothing_ran: "Nenhum teste foi selecionado, então nada foi verificado."
  since_ignored: "--since exige o dbt-core 1.10 a 1.12 no mesmo ambiente do Rowcall, por isso todas as linhas foram lidas."
  since: "Só foram lidas as linhas a partir de {time}."
  limited: {one: "--since limitou {count} verificação às linhas recentes; as outras leram as tabelas inteiras.", other: "--since limitou {count} verificações às linhas recentes; as outras leram as tabelas inteiras."}
  masked: "Os dados pessoais estão mascarados; --unmask os exibe."
  data_changed: "Os dados mudaram desde o teste; estas são as linhas que falham agora."
  no_key: "{table} não tem chave que identifique um registro. Defina uma com meta: {{rowcall: {{key: COLUMN}}}}."
  key_missing: "Falta em {table} uma coluna de meta.rowcall.key ({key}), que por isso não é usada."
  key_repeats: "Vários registros de {table} têm o mesmo valor de meta.rowcall.key ({key})."
  null_key: "Para distinguir estes registros, defina em {table} meta: {{rowcall: {{show: [COLUMN]}}}}."
  no_rows: "Não foi possível buscar as linhas: {error}"
  own_rows: "Isto é o que o próprio teste retorna, pois não foi possível buscar os registros: {error}"

fixes:
  state: "Novo ou conhecido"
  new: "Novo"
  known: "Conhecido"
  table: "Tabela"
  key: "Chave"
  field: "Campo"
  value: "Valor atual"
  value_unmasked: "Valor atual (dados pessoais sem máscara)"
  problem: "Problema"
  suggestion: "Valor sugerido"
  first_seen: "Visto desde"
  notes: "Anotações"
  owner: "Responsável"
  no_owner: "Sem responsável"
  no_value: "(sem valor)"
  empty: "(texto vazio)"
  no_record: "(nenhum registro específico)"
  masked: "{value} (mascarado)"
  masked_group: "{value} (mascarado, mesmo valor {group})"
  noted: "{problem} ({note})"
  and: "; "
  written_like: "{subject} deve ter o formato {form}, em que 9 é qualquer dígito"
  cut: "há mais linhas com falha além das {count} listadas"
  expected: "esperado: {value}"
  not_checked: "não foi possível verificar"
  summary: "Resumo"
  title: "Lista de correções: {project}"
  lines: "Itens"
  suggestions: "Com sugestão"
  nothing: "Não há nada a corrigir."
  check: "Verificação"
  remarks: "Observações"
  rows: "Linhas com falha"
  result: "Resultado"
  how: "Cada responsável tem uma planilha, com uma linha para cada valor a corrigir."
  unmasked: "Este arquivo contém dados pessoais sem máscara. Compartilhe apenas com quem pode vê-los."
  marks: "␣ representa um espaço que seria difícil de ver."

page:
  title: "{verdict}: {project}"
  skip: "Ir para o conteúdo"
  checks: "Verificações"
  tables: "Tabelas"
  columns: "Colunas"
  glossary: "Glossário"
  search: "Buscar tabelas, colunas e verificações"
  results: "Resultados para “{query}”"
  theme: "Alternar entre claro e escuro"
  status: "Resultado"
  state: "Situação"
  owner: "Responsável"
  tag: "Tag"
  table: "Tabela"
  column: "Coluna"
  type: "Tipo"
  description: "Descrição"
  expectations: "Regras"
  all: "Tudo"
  clear: "Limpar os filtros"
  attention: "Precisam de atenção"
  settled: "Conhecidas ou que deixaram de falhar"
  others: "Outras verificações"
  by_owner: "Quem deve olhar"
  all_clear: "Nada precisa de atenção."
  no_match: "Nada encontrado."
  not_found: "Este relatório não tem essa página."
  more: "Mostrar mais (restam {count})"
  link: "Link desta verificação"
  copy: "Copiar"
  copied: "Copiado"
  sql: "SQL"
  observed: "Observado"
  expected: "Esperado"
  trend_rows: "Linhas com falha, por execução"
  trend_observed: "Valor observado, por execução"
  trend_status: "Resultado, por execução"
  not_run: "NÃO EXECUTADO"
  unchecked: "SEM TESTE"
  no_expectation: "Sem regra"
  coverage: "Colunas com regra: {tested} de {count}"
  untested: "Sem regra: {names}"
  no_columns: "Nenhuma coluna está documentada. Depois de `dbt docs generate`, todas aparecem com seus tipos."
  types_unread: "Não foi possível ler catalog.json, por isso faltam os tipos. Execute `dbt docs generate` de novo."
  table_checks: "Verificações da tabela inteira"
  freshness: "Atualidade"
  no_freshness: "Não verificada nesta execução. Use --freshness para verificá-la."
  lineage: "Linhagem"
  lineage_more: "Mostrar o resto da linhagem (mais {count})"
  exposures: "Usos a jusante"
  terms: "Termos"
  used_by: "Usado em"
  no_terms: "O projeto não tem blocos docs. Cada um vira um termo aqui."
  more_with_script: "Outras verificações que só aparecem com JavaScript: {count}"
  no_script: "As verificações aprovadas, a busca e o catálogo precisam de JavaScript."
  unmasked: "Esta página contém dados pessoais sem máscara. Compartilhe apenas com quem pode vê-los."
  key: "chave"
  masked: "mascarado"
  model: "modelo"
  source: "fonte"
  seed: "seed"
  snapshot: "snapshot"
  exposure: "uso"

comparison:
  label_new: "NOVO"
  label_known: "CONHECIDO"
  label_fixed: "CORRIGIDO"
  label_worse: "PIOROU"
  total_new: {one: "{count} nova", other: "{count} novas"}
  total_among: "{total} ({kinds})"
  total_known: {one: "{count} conhecida", other: "{count} conhecidas"}
  total_fixed: {one: "{count} corrigida", other: "{count} corrigidas"}
  rows_new: {one: "{count} nova", other: "{count} novas"}
  rows_fixed: {one: "{count} corrigida", other: "{count} corrigidas"}
  rows_all_fixed: {one: "{count} linha corrigida", other: "{count} linhas corrigidas"}
  counted: "{summary}; {changes}"
  state: "situação"
  row_new: "nova"
  row_known: "conhecida"
  first_seen: "Falha desde {date}."
  worse: "Está mais longe do limite do que antes."
  moved: "O valor mudou, e não é possível saber se para melhor."
  rule_changed: "Um teste cujos argumentos mudaram é comparado com as linhas registradas antes disso."
  unfetched: "Não foi possível comparar as linhas, por isso não conta como conhecida."
  secret: "Estas linhas contêm um segredo, que não vira impressão digital, por isso não contam como conhecidas. Defina ROWCALL_FINGERPRINT_KEY com um texto longo e aleatório e execute `rowcall accept` de novo."
  label_gone: "SUMIU"
  label_tolerated: "TOLERADO"
  total_gone: "{count} sem registros"
  total_tolerated: "{count} dentro da tolerância"
  rows_gone: {one: "{count} sumiu", other: "{count} sumiram"}
  rows_all_gone: {one: "{count} linha sumiu", other: "{count} linhas sumiram"}
  gone_from: "{rows} ({table} tem {size})"
  gone_from_empty: "{rows} ({table} está vazia: {size})"
  rows_tolerated: {one: "{count} linha, dentro da tolerância", other: "{count} linhas, dentro da tolerância"}
  counts: >-
    Este teste retorna uma contagem ou um veredito, que é igual quaisquer que sejam os registros
    ruins, e por isso não conta como conhecido. Faça-o retornar os próprios registros.
  outside: >-
    Este teste lê uma tabela da qual não depende, cujos registros não podem ser identificados, e por
    isso não conta como conhecido. Indique a tabela com ref() ou source().
  unreadable: >-
    Os registros por trás do SQL deste teste não foram encontrados, e por isso ele não conta como
    conhecido. Mova a consulta para um modelo com chave e teste esse modelo.
  personal: >-
    Só dados pessoais distinguem estes registros, e eles não entram na impressão digital; por isso
    não contam como conhecidos. Dê à tabela uma chave não pessoal, com meta.rowcall.key, ou defina
    ROWCALL_FINGERPRINT_KEY com um texto longo e aleatório; depois execute `rowcall accept` de novo.
  first_format: >-
    Estas linhas foram gravadas no formato 1, de um modo que não prova quais registros eram, e por
    isso não contam mais como conhecidas. Confira-as e execute `rowcall accept` de novo.
  first_format_fixed: >-
    Linhas gravadas no formato 1 contam como corrigidas quando deixam de falhar: esse formato não
    diz se foram excluídas.
  other_columns: >-
    As tabelas ou colunas pelas quais suas linhas foram gravadas não existem mais, e por isso elas
    não contam como conhecidas. Execute `rowcall accept` de novo.
  unverified: >-
    Algumas linhas gravadas não falham mais, mas não foi possível ler a tabela para saber se foram
    corrigidas ou excluídas.
  anonymous: >-
    Nada nestas linhas distingue um registro de outro, e por isso elas não contam como conhecidas.
    Faça o teste retornar os registros ruins, com a chave da tabela.
  other_key: "ROWCALL_FINGERPRINT_KEY não é a mesma de quando estas linhas foram registradas, por isso não contam como conhecidas."
  keyless_window: "Com --since, linhas sem chave não contam como conhecidas."
  too_many: "Acima de {limit} linhas, só se compara uma soma de verificação de todas: qualquer mudança conta como nova."
  prune: {one: "{count} verificação tem menos linhas com falha do que a linha de base. Execute `rowcall accept` para manter assim.", other: "{count} verificações têm menos linhas com falha do que a linha de base. Execute `rowcall accept` para manter assim."}
  downstream: "Os mesmos valores falham a jusante, em {tables}."
  upstream: "Os mesmos valores falham a montante, em {table}."
  exposures: "Afeta {names}."

accept:
  recorded: {one: "{path} agora conhece {count} verificação com falha ({rows}).", other: "{path} agora conhece {count} verificações com falha ({rows})."}
  difference: "Linhas adicionadas: {added}. Linhas removidas: {removed}."
  refused: "Estas não podem ser aceitas e ainda precisam de atenção:"

alerts:
  changes: {one: "{count} mudança em {project}", other: "{count} mudanças em {project}"}
  failures: {one: "{count} verificação precisa de atenção em {project}", other: "{count} verificações precisam de atenção em {project}"}
  more: "Há mais {count} no relatório completo."
  open_run: "Abrir a execução"
  could_not_run: "Não foi possível executar as verificações"
  retried: "O Cloud Run tentou esta tarefa de novo, o que repete as verificações e os alertas. Defina --max-retries como 0 no job."

ranges:
  between: "entre {min} e {max}"
  exactly: "igual a {min}"
  min: "maior ou igual a {bound}"
  max: "menor ou igual a {bound}"
  strict_min: "maior que {bound}"
  strict_max: "menor que {bound}"
  both: "{lower} e {upper}"

qualifiers:
  per: "{sentence}, por {groups}"
  where: "{sentence}, onde {condition}"
  other_where: "{sentence}, contando só as linhas da outra tabela onde {condition}"
  mostly: "{sentence}, em pelo menos {share} das linhas"
  more: "{listed} e mais {count}"
  tolerance: "{sentence}, com tolerância de {tolerance}"

tests:
  any: "{subject} deve passar em {test}"
  not_null: "{subject} deve ter um valor"
  unique: "{subject} não deve se repetir"
  accepted_values: "{subject} deve ser um destes: {values}"
  relationships: "{subject} deve existir em {to}.{field}"
  accepted_range: "{subject} deve ter valor {range}"
  at_least_one: "{subject} deve ter pelo menos um valor"
  cardinality_equality: "{subject} deve ter cada valor tantas vezes quanto {to}.{field}"
  equal_rowcount: "{table} deve ter tantas linhas quanto {compare_model}"
  equality: "{table} deve ser igual a {compare_model}"
  equality+compare_columns: "{table} deve ser igual a {compare_model} em {compare_columns}"
  fewer_rows_than: "{table} deve ter menos linhas que {compare_model}"
  mutually_exclusive_ranges: "{table}: os intervalos de {lower_bound_column} a {upper_bound_column} não devem se sobrepor"
  mutually_exclusive_ranges+gaps=not_allowed: "{table}: os intervalos de {lower_bound_column} a {upper_bound_column} não devem ter sobreposição nem lacuna"
  mutually_exclusive_ranges+gaps=required: "{table}: os intervalos de {lower_bound_column} a {upper_bound_column} não devem se sobrepor nem se tocar"
  not_accepted_values: "{subject} não deve ser nenhum destes: {values}"
  not_constant: "{subject} deve ter mais de um valor"
  not_empty_string: "{subject} não deve ficar em branco"
  not_null_proportion: "{table}: a proporção de linhas com {column} deve ter valor {range}"
  recency: "{table}: o valor mais recente de {field} deve ter no máximo {span}"
  relationships_where: "{subject} deve existir em {to}.{field}"
  sequential_values: "{subject} deve crescer em passos iguais, sem lacunas"
  sequential_values+datepart: "{subject} deve crescer em passos de {span}, sem lacunas"
  unique_combination_of_columns: "{table}: a combinação de {combination_of_columns} não deve se repetir"
  equal_expression: "{table}: {expression} deve ser igual a {compare_expression}"
  equal_expression+compare_expression+compare_model: "{table}: {expression} deve ser igual a {compare_expression} de {compare_model}"
  equal_expression+compare_model: "{table}: {expression} deve coincidir com {compare_model}"
  expression_between: "{table}: {expression} deve ter valor {range}"
  expression_is_true: "{table}: {expression} deve ser verdadeiro"
  expression_is_true+column_name: "{table}: {column} {expression} deve ser verdadeiro"
  expression_is_true+test_condition: "{table}: ({expression}) {test_condition} deve ser verdadeiro"
  expect_column_distinct_count_to_be_greater_than: "{subject} deve ter mais de {value} valores distintos"
  expect_column_distinct_count_to_be_less_than: "{subject} deve ter menos de {value} valores distintos"
  expect_column_distinct_count_to_equal: "{subject} deve ter {value} valores distintos"
  expect_column_distinct_count_to_equal_other_table: "{subject} deve ter tantos valores distintos quanto em {compare_model}"
  expect_column_distinct_count_to_equal_other_table+compare_column_name: "{subject} deve ter tantos valores distintos quanto {compare_column_name}"
  expect_column_distinct_count_to_equal_other_table+compare_column_name+compare_model: "{subject} deve ter tantos valores distintos quanto {compare_model}.{compare_column_name}"
  expect_column_distinct_values_to_be_in_set: "{subject} deve ser um destes: {value_set}"
  expect_column_distinct_values_to_contain_set: "{subject} deve incluir todos estes: {value_set}"
  expect_column_distinct_values_to_equal_set: "{subject} deve ter exatamente os valores {value_set}"
  expect_column_max_to_be_between: "{table}: o máximo de {column} deve ter valor {range}"
  expect_column_mean_to_be_between: "{table}: a média de {column} deve ter valor {range}"
  expect_column_median_to_be_between: "{table}: a mediana de {column} deve ter valor {range}"
  expect_column_min_to_be_between: "{table}: o mínimo de {column} deve ter valor {range}"
  expect_column_most_common_value_to_be_in_set: "{table}: os valores mais comuns de {column} devem estar entre estes: {value_set}"
  expect_column_kl_divergence_to_be_less_than: "{subject} deve manter a distribuição esperada (divergência KL de no máximo {threshold})"
  expect_column_proportion_of_non_null_values_to_be_between: "{table}: a proporção de linhas com {column} deve ter valor {range}"
  expect_column_proportion_of_unique_values_to_be_between: "{table}: a proporção de valores distintos em {column} deve ter valor {range}"
  expect_column_quantile_values_to_be_between: "{table}: o quantil {quantile} de {column} deve ter valor {range}"
  expect_column_stdev_to_be_between: "{table}: o desvio padrão de {column} deve ter valor {range}"
  expect_column_sum_to_be_between: "{table}: a soma de {column} deve ter valor {range}"
  expect_column_unique_value_count_to_be_between: "{table}: {column} deve ter um número de valores distintos {range}"
  expect_column_values_to_be_between: "{subject} deve ter valor {range}"
  expect_column_values_to_be_decreasing: "{subject} deve diminuir"
  expect_column_values_to_be_decreasing+sort_column+strictly=false: "{subject} nunca deve aumentar na ordem de {sort_column}"
  expect_column_values_to_be_decreasing+sort_column: "{subject} deve diminuir na ordem de {sort_column}"
  expect_column_values_to_be_increasing: "{subject} deve aumentar"
  expect_column_values_to_be_increasing+sort_column+strictly=false: "{subject} nunca deve diminuir na ordem de {sort_column}"
  expect_column_values_to_be_increasing+sort_column: "{subject} deve aumentar na ordem de {sort_column}"
  expect_column_values_to_be_in_set: "{subject} deve ser um destes: {value_set}"
  expect_column_values_to_not_be_in_set: "{subject} não deve ser nenhum destes: {value_set}"
  expect_column_values_to_be_in_type_list: "{subject} deve ter um dos tipos {column_type_list}"
  expect_column_values_to_be_of_type: "{subject} deve ser do tipo {column_type}"
  expect_column_values_to_be_null: "{subject} não deve ter valor"
  expect_column_values_to_not_be_null: "{subject} deve ter um valor"
  expect_column_values_to_be_unique: "{subject} não deve se repetir"
  expect_column_values_to_have_consistent_casing: "{subject} deve usar maiúsculas e minúsculas de um só modo em cada valor"
  expect_column_values_to_be_within_n_moving_stdevs: "{subject} deve ficar perto da tendência recente ao longo de {date_column_name}"
  expect_column_values_to_be_within_n_stdevs: "{subject} deve ficar perto da média"
  expect_column_values_to_be_within_n_stdevs+sigma_threshold: "{subject} deve ficar a até {sigma_threshold} desvios padrão da média"
  expect_column_value_z_scores_to_be_less_than: "{table}: o escore z de {column} deve ficar dentro de ±{threshold}"
  expect_column_value_z_scores_to_be_less_than+double_sided=false: "{table}: o escore z de {column} deve ser menor que {threshold}"
  expect_column_values_to_not_be_outliers: "{subject} não deve ser um valor atípico"
  expect_column_values_to_be_valid_email: "{subject} deve ser um endereço de e-mail"
  expect_column_values_to_be_valid_url: "{subject} deve ser uma URL"
  expect_column_values_to_be_valid_url+schemes: "{subject} deve ser uma URL ({schemes})"
  expect_column_values_to_be_valid_uuid: "{subject} deve ser um UUID"
  expect_column_values_to_be_valid_ip_address: "{subject} deve ser um endereço IP"
  expect_column_values_to_be_valid_ip_address+version: "{subject} deve ser um endereço IPv{version}"
  expect_column_values_to_be_valid_phone_number: "{subject} deve ser um número de telefone"
  expect_column_values_to_be_valid_phone_number+country: "{subject} deve ser um número de telefone ({country})"
  expect_column_values_to_be_valid_postal_code: "{subject} deve ser um código postal ({country})"
  expect_column_values_to_be_dateutil_parseable: "{subject} deve ser uma data"
  expect_column_values_to_match_strftime_format: "{subject} deve ser uma data ou hora no formato {strftime_format}"
  expect_column_values_to_have_no_stray_whitespace: "{subject} não deve ter espaços sobrando"
  expect_column_values_to_have_no_invisible_characters: "{subject} não deve ter caracteres invisíveis"
  expect_column_values_to_have_no_full_width_characters: "{subject} não deve ter letras, dígitos, símbolos ou espaços de largura total"
  expect_column_values_to_be_json_parseable: "{subject} deve ser um JSON válido"
  expect_column_values_to_match_json_schema: "{subject} deve seguir seu JSON Schema"
  expect_row_values_to_have_data_for_every_n_datepart: "{table} deve ter dados para cada período de {span} em {date_col}"
  expect_column_pair_values_A_to_be_greater_than_B: "{table}: {column_A} deve ser maior que {column_B}"
  expect_column_pair_values_A_to_be_greater_than_B+or_equal: "{table}: {column_A} deve ser maior ou igual a {column_B}"
  expect_column_pair_values_to_be_equal: "{table}: {column_A} deve ser igual a {column_B}"
  expect_column_pair_values_to_be_in_set: "{table}: ({column_A}, {column_B}) deve ser um destes: {value_pairs_set}"
  expect_compound_columns_to_be_unique: "{table}: a combinação de {column_list} não deve se repetir"
  expect_multicolumn_sum_to_equal: "{table}: {column_list} devem somar {sum_total} no total das linhas"
  expect_multicolumn_sum_to_equal+per_row: "{table}: {column_list} devem somar {sum_total} em cada linha"
  expect_multicolumn_values_to_be_equal: "{table}: {column_list} devem ser iguais entre si"
  expect_column_pair_ranges_to_not_overlap: "{table}: os intervalos de {start_column} a {end_column} não devem se sobrepor"
  expect_column_pair_ranges_to_not_overlap+allow_gaps=false: "{table}: os intervalos de {start_column} a {end_column} não devem ter sobreposição nem lacuna"
  expect_snapshot_to_have_valid_history: "{table}: as versões de cada registro devem se suceder"
  expect_compound_columns_to_exist_in_other_table: "{table}: a combinação de {column_list} deve existir em {compare_model}"
  expect_table_to_equal_other_table: "{table} deve ser igual a {compare_model}"
  expect_table_to_equal_other_table+columns: "{table} deve ser igual a {compare_model} em {columns}"
  expect_query_results_to_match_comparison: "{table}: duas consultas devem retornar as mesmas linhas"
  expect_select_column_values_to_be_unique_within_record: "{table}: {column_list} devem ser diferentes entre si"
  expect_column_value_lengths_to_be_between: "{table}: {column} deve ter comprimento {range}"
  expect_column_value_lengths_to_equal: "{table}: {column} deve ter comprimento {value}"
  expect_column_values_to_match_like_pattern: "{subject} deve seguir o padrão {like_pattern}"
  expect_column_values_to_match_like_pattern_list: "{subject} deve seguir um dos padrões {like_pattern_list}"
  expect_column_values_to_match_like_pattern_list+match_on=all: "{subject} deve seguir todos os padrões {like_pattern_list}"
  expect_column_values_to_match_regex: "{subject} deve corresponder a {regex}"
  expect_column_values_to_match_regex_list: "{subject} deve corresponder a um destes: {regex_list}"
  expect_column_values_to_match_regex_list+match_on=all: "{subject} deve corresponder a todos estes: {regex_list}"
  expect_column_values_to_not_match_like_pattern: "{subject} não deve seguir o padrão {like_pattern}"
  expect_column_values_to_not_match_like_pattern_list: "{subject} não deve seguir nenhum dos padrões {like_pattern_list}"
  expect_column_values_to_not_match_like_pattern_list+match_on=any: "{subject} não deve seguir ao mesmo tempo todos os padrões {like_pattern_list}"
  expect_column_values_to_not_match_regex: "{subject} não deve corresponder a {regex}"
  expect_column_values_to_not_match_regex_list: "{subject} não deve corresponder a nenhum destes: {regex_list}"
  expect_column_values_to_not_match_regex_list+match_on=any: "{subject} não deve corresponder ao mesmo tempo a todos estes: {regex_list}"
  expect_column_to_exist: "{table} deve ter a coluna {column}"
  expect_column_to_exist+column_index: "{table} deve ter a coluna {column}, na posição {column_index}"
  expect_grouped_row_values_to_have_recent_data: "{table}: o valor mais recente de {timestamp_column} deve ter no máximo {span}"
  expect_row_values_to_have_recent_data: "{table}: o valor mais recente de {column} deve ter no máximo {span}"
  expect_table_aggregation_to_equal_other_table: "{table}: {expression} deve coincidir com {compare_model}"
  expect_table_aggregation_to_equal_other_table+compare_expression: "{table}: {expression} deve ser igual a {compare_expression} de {compare_model}"
  expect_table_column_count_to_be_between: "{table} deve ter um número de colunas {range}"
  expect_table_column_count_to_equal: "{table} deve ter {value} colunas"
  expect_table_column_count_to_equal_other_table: "{table} deve ter tantas colunas quanto {compare_model}"
  expect_table_columns_to_contain_set: "{table} deve ter as colunas {column_list}"
  expect_table_columns_to_match_ordered_list: "{table} deve ter exatamente as colunas {column_list}, nessa ordem"
  expect_table_columns_to_match_set: "{table} deve ter exatamente as colunas {column_list}"
  expect_table_columns_to_not_contain_set: "{table} não deve ter as colunas {column_list}"
  expect_table_row_count_to_be_between: "{table} deve ter um número de linhas {range}"
  expect_table_row_count_to_equal: "{table} deve ter {value} linhas"
  expect_table_row_count_to_equal_other_table: "{table} deve ter tantas linhas quanto {compare_model}"
  expect_table_row_count_to_equal_other_table+factor: "{table} deve ter {factor} vezes o número de linhas de {compare_model}"
  expect_table_row_count_to_equal_other_table_times_factor: "{table} deve ter {factor} vezes o número de linhas de {compare_model}"
