{#
    What a column's name says. The catalog and reporter/rowcall/sensitivity/names.py both read the
    two blocks below, so that they agree.

    A group is a list of words, and `_` joins the words of a phrase. Plurals in -s are implied.
    Run-together names are split into these words: `other` holds those that only help with that,
    or that must stay whole, as `secretary` must. Beside unknown letters, a word is found only if it
    is `telling`, not ASCII, or has six letters: `hotel` holds no `tel`.
#}
{% macro catalog_name_groups() %}
    {% set groups %}
person: customer cust client user usr member mbr person people employee emp staff contact patient
  student guest receiver sender buyer purchaser payer owner holder driver subscriber applicant
  candidate lead prospect kin visitor donor agent assistant creator worker actor player borrower
  insured admin youth volunteer respondent resident tenant cliente usuario usuário funcionario
  funcionário pessoa aluno paciente titular responsavel mae pai kokyaku kaiin shain tanto tantou
  tantosha tantousha gogaek hoewon individual child children kid parent relative friend partner
  pupil learner alumni faculty personnel supporter sponsor backer seller consumer shopper traveler
  traveller rider speaker reader patron voter citizen host operator editor reporter referrer
  follower moderator organizer organiser leader colaborador servidor professor medico motorista
  comprador vendedor destinatario remetente contato favorecido portador dependente conjuge fam
  responsible veteran appellant poster mber emplyr applcnt 顧客 会員 社員 従業員 担当者 患者 客様
  利用者 契約者 注文者 購入者 受取人 代表者 申込者 ユーザー ユーザ 生徒 学生 職員 保護者 届け先
  配送先 請求先 宛先 고객 회원 직원 사원 환자 사용자 담당자 수취인 수령인 주문자 구매자 대표자 학생
  보호자 작성자 신청자 받는분
filled_in: address addresses inquiries enquiries identities family families signup profile household
  registration invitation invite booking reservation donation comment card application_form
  social_account submission feedback access_request account_request invitation_request
someone: user owner sender receiver creator assistant holder buyer payer patient student employee
  applicant candidate donor borrower person login handle mfa usuario usuário contato cliente
  responsavel titular paciente aluno funcionario responsible
role: attendee participant recipient payee cardholder passenger author manager spouse father mother
  guardian beneficiary consignee addressee teacher doctor physician nurse salesperson supervisor
  approver reviewer requester assignee recruiter interviewer signer commenter submitter caller judge
  lawyer attorney caregiver caretaker dependent instructor trainer coach technician cashier clerk
  representative director executive officer rep other_contact husband wife sibling carer nominee
  guarantor cosigner policyholder claimant taxpayer witness signatory signator informant referee
  invitee inviter trainee tutor mentor advisor adviser counselor counsellor therapist practitioner
  clinician surgeon dentist pharmacist prescriber assessor inspector auditor preparer interpreter
  depositor remitter requestor complainant landlord salesman whodunnit attn attention care_of
  principal transcriber authoriser authorizer inventor sndr rcver
name: name nm nome namae mei ireum 名 名前 이름 명
name_part: first last full given family middle maiden nick display preferred real birth sur fore
  screen login profile billing shipping ship bill pickup pick_up delivery deliv to from by card
  address completo christian other alternate former previous prior married known chosen official
  personal second initial emergency sign signed signature deposit cc mid frst lst
full_name: surname forename nickname username firstname lastname fullname fname lname mname uname
  initials name_first name_last name_middle name_full name_given name_family name_on middle_initial
  kana furigana sobrenome apelido nome_completo nome_social shimei simei seimei myoji myouji
  seongmyeong sungmyung contact_person contact_info contact_detail emergency_contact next_of_kin
  account_holder card_holder cardholder sname patronymic honorific_name pronunciation phonetic
  known_as goes_by aka pseudonym nick name_on_account check_name printed_name namae yomigana yomi
  meigi meiginin atena name_alias name_suffix nombre apellido nom prenom vorname nachname 氏名 姓
  宛名 名義 フリガナ ふりがな カナ ﾌﾘｶﾞﾅ 苗字 名字 よみがな 本名 성명 예금주 닉네임 실명 별명
  입금자
thing: product item store shop company brand category group segment role tag type status source
  field event plan campaign option property form file table pool stage city state country tier level
  produto loja empresa categoria cidade estado municipio município arquivo marca shohin shouhin
  activity ad app application area asset attribute bank board branch browser bucket building
  business channel class cluster code college color column container controller county coupon course
  currency database db deal department dept device directory district division document domain
  employer entity facility feature filter folder function header hospital image index industry
  institution job key label language list location manufacturer menu merchant method metric model
  module office order org organisation organization os package page parameter platform policy
  position program project promotion provider province quarter queue region register report resource
  room rule schema school section server service site sku subject subscription supplier system task
  team template territory test theme title topic unit university variant vendor venue view warehouse
  workflow zone carrier center centre chapter tracker trigger trailer vector sector flavor factor
  indicator connector sensor adapter printer offer transfer voucher layer banner character plant
  restaurant grant constant fee tree degree committee banco escola curso departamento tool action
  alert article award badge batch block book calendar catalog collection component config constraint
  content continent contract dashboard dataset day dimension discount drug error exam experiment
  fund game genre goal grade ingredient instance issue ledger library line link market material
  medication medicine message milestone month network node object operation opportunity period phase
  pipeline place playlist plugin port prefecture procedure process query question reason release
  repo repository route run scenario season series sheet show species sprint station step stream
  subcategory survey tax term timezone track transaction trial usage version video village ward week
  weekday widget album adset creative keyword audience flow journey airport airline hotel shift
  skill sport league competition tournament workspace namespace hostname subsidiary agency charity
  clinic club firm institute outlet depot bundle charge common criteria enum forum friendly gateway
  gl humanized integration iso locality mod municipality obj pretty prod promo prop qualified
  questionnaire record result script setting short sla target town grp cfg sql rate bot box cache
  categories cities companies countries currencies entry font media printable row sale space value
  shipper cycle scale payment poll publisher threshold blog cohort search attachment dir shelf
  vacancy interview corporate 商品 店舗 会社 部署 銀行 支店 学校 法人 企業 都道府県 市区町村 상품
  매장 회사 부서 은행 학교
contact: email e_mail mail_address mail_to mail_from address addr street ip ipv ipaddr idfa gaid eml
  adr adres adress po_box skype imei license_plate licence_plate geolocation spatial_location
  resume_text resume_url addresses suite_number apartment_number apt_no house_name endereco endereço
  logradouro jusho juusho jyusho jyuusho juso mail_addr mailto mailbox addrs addy strt apartment apt
  flat_number flat_no door_number door_no building_number building_no unit_number postbox post_box
  thoroughfare residence_line remote_host mac_address jabber xmpp icq msn number_plate vehicle_plate
  rua complemento banchi tatemono cc_list bcc_list メール メアド アドレス 住所 番地 連絡先 建物 丁目
  部屋番号 이메일 메일 주소 연락처 도로명 지번
phone: phone telephone tel telno fax msisdn whatsapp mobile_number mobile_no mobile_num mob_no
  cell_number cell_no contact_number contact_no contact_num ph_no hp_no caller_number house_number
  house_no street_number phn mbtlnum telefone fone celular denwa keitai jeonhwa hyudaepon landline
  pager cellular sms_number sms_to home_number work_number office_number emergency_number mobile_nr
  contact_nr telefono telefon tlf ddd tfn renrakusaki recipient_number sender_number
  destination_number dialed_number called_number fxnum home_no office_no work_no reminder_number
  電話 携帯 ファックス 전화 휴대폰 핸드폰 휴대전화 팩스
network: linkedin facebook twitter instagram github telegram wechat kakao skype discord slack tiktok
  snapchat youtube mastodon bluesky twitch reddit pinterest gitlab viber weibo qq yahoo aim venmo
  paypal orcid linked_in fediverse googleplus google_plus social_network social_media google
channel: mobile mob cell mail card cartao cartão
identity: ssn social_security passport passport_id national_id national_insurance nino tax_id
  taxpayer_id tax_number tax_identifier tax_identification personal_id government_id id_number
  id_card my_number license_number licence_number license_no licence_no driver_license
  driver_licence driving_licence driving_license aadhaar aadhar mrn medical_record_number nhs_number
  dl_number iban bank_account account_number account_num account_no acct_number acct_num acct_no
  card_number card_num card_no cc_number cc_num credit_card debit_card pan_number last_4 last_four
  last_digits cpf rg cnh passaporte kojin_bango koza_bango kouza_bangou jumin rrn nin nric tin itin
  ptin pan_card pan_no npi dni nif nie curp pesel cnic ss_number ss_no national_number
  national_identification national_identity identification_number identity_number identity_card
  identity_document id_document personal_number personal_code social_insurance insurance_number
  insurance_no medicare_number medicaid_number health_card tax_no taxpayer_number alien_number
  visa_number license_num dl_no bank_acct bank_number bank_no acc_no acc_number sort_code
  routing_number clabe cc_no masked_pan card_pan card_last cc_last pis pasep cns ctps titulo_eleitor
  conta_corrente conta_bancaria chave_pix pix_key documento menkyo hokensho voter_id_number
  national_registration registration_plate insurance_id health_number card_visual
  vehicle_registration nic_num nic_no nic_number ihidnum sin_num sin_number lice_num マイナンバー
  個人番号 カード番号 口座番号 免許証 旅券 パスポート 保険証 年金番号 被保険者番号 주민 여권
  카드번호 계좌 운전면허 외국인등록
birth: birth birthday birthdate dob yob bday bdate born nascimento nasc seinengappi tanjobi tanjoubi
  saengnyeonworil saengil brthdy birthplace nascto aniversario naturalidade umare 生年 誕生日 出生
  생년 생일 출생
secret: token jwt secret credential salt api_key access_key private_key signing_key encryption_key
  auth_key license_key session_key recovery_code backup_code security_answer app_key consumer_key
  master_key hmac enc_key sign_key priv_key ssh_key server_key shared_key stream_key gateway_key
  webhook_key cipher_key decryption_key nonce cookie bearer authorization_header connection_string
  mnemonic seed_phrase code_verifier code_challenge ciphertext crypted chave_api chave_privada
  segredo key_auth developer_key service_account_key secure_key maps_key トークン 秘密 토큰 인증키
password: password pass_word passwd pswd pwd pw passphrase pass_phrase passcode pass_code user_pass
  otp cvv cvc security_code card_pin atm_pin senha ansho anshou passw pword passwort pass_hash
  pass_key passkey totp hotp cvn csc security_pin パスワード 暗証 認証コード 비밀번호 인증번호 비번
  암호
grants: verification verify confirmation confirm activation reset recovery access auth
  authentication authorization invite invitation unlock unsubscribe remember login session security
  sms mfa factor onetime one_time api oauth share act preapproval webservice sess salted
asks: is has can should allow accepts requires use n count cnt total sum avg pct qtd qtde quantidade
  tipo valor flag flg
measure: count cnt total sum avg average rate ratio pct percent percentage share score amount amt
  revenue cost price fee spend sales balance limit quota usage volume length len size duration
  seconds minutes hours days sent delivered received opened opens clicked clicks bounced bounces
  unsubscribes calls sessions visits views impressions orders conversions attempts births points
  traffic tokens_used tokens_in tokens_out prompt_token completion_token input_token output_token
  cached_token max_token 数 率 額 料 売上 수 율 액 매출
setup: account acct auth oauth openid sso saml ldap smtp imap ftp sftp config configuration setting
  integration gateway provider webhook connection credential login bank payout
plain: description desc title note comment remark memo body message subject summary text content
  html json xml data metadata payload params properties attributes details info url uri link website
  homepage slug path filename image logo avatar photo picture gender sex salutation prefix suffix
  pronoun age nationality occupation latitude longitude lat lng lon currencies class priority rank
  rating stage band lifecycle persona medium utm permission reference ref external public surrogate
  natural unique foreign composite idempotency dbt hashdiff checksum invoice receipt tracking serial
  sequence seq vat geography demographic statuses custom bio biography about answer issuer
  environment strategy context purpose direction barcode profession religion ethnicity publishable
  newsletter referral year health size industry cohort churn risk active current fivetran airbyte
  sdc etl colour meta vertical referrer kubun biko seibetsu situacao tipo sexo observacao nivel
  plano codigo
quality: type kind category status state flag flg verified confirmed valid enabled required consent
  opt_in opt_out optin optout preference frequency format brand network provider carrier domain
  source reason error result response method policy strength scope version template campaign channel
  check requirement company city region province country zip zipcode postcode postal kbn
  relationship relation county district town locale language currency timezone color mode visibility
  algorithm 区分 種別 フラグ 有無 구분 유형 여부
time: at on date dt time timestamp ts expiry expire expiration 日 日時 일자 일시
key: id uuid guid sk fk pk hk
filler: number num no nr numero número bango bangou raw value text txt str clean cleaned normalized
  formatted hash hashed digest encrypted enc masked old new primary secondary alt main home work
  office personal business other key c e one two three ext extension list history ciphertext bidx
  plain lower original canonical digits sha md temp tmp long multiple fingerprint 番号 番 번호
other: of per line code date day year month place social security mailing billing api access refresh
  auth reset current emergency order account credit local legal remote headphone earphone microphone
  smartphone iphone phonetic secretary secretariat tokenizer automobile addressable addressed
  emailed birthstone parenthesis transparent apparent hosting testing routing rating listing casino
  using passed passes compass bypass helper developer basalt placeholder skip カナダ
telling: email phone birth token name addr
    {% endset %}
    {{ return(groups) }}
{% endmacro %}


{#
    Each line is a verdict, the columns that it is for, and a pattern over a name's words. The first
    line that matches decides. A name's head is its last word: `mobile_revenue` is a revenue, and
    `customer_mobile` a mobile. `<end>` lets fillers and digits follow the head. A `table` line
    reads the table's name instead, and says what it holds, for the later lines that depend on that.

    The lines from `ordinary impersonal` on settle doubt: in a table about people, accounts or
    credentials, text is masked unless its name has a word that is known to be harmless. Those words
    are all in plain letters, so a name in any other script is left out of this.
#}
{% macro catalog_name_rules() %}
    {% set rules %}
people   table   (<person>|<role>)(?! <thing>)|<filled_in>$
contacts table   (<contact>|<phone>|<identity>|card|telecom)( <filler>| details?)?$
secrets  table   (<secret>|<password>|<grants>( codes?| keys?)?|\bkeys)$
modelled table   ^(dim|fct|fact|stg|int|mart|bridge|agg|rpt|hub|sat|snap|snapshot)\b
impersonal table ^(?!.*((<person>|<role>|<setup>)(?! <thing>)|(<filled_in>|<contact>|<phone>|<identity>|<secret>|<password>|<grants>|\bkeys)$))
ordinary boolean .
ordinary any     ^<asks> |^(num|number of) .*s$| per |<measure>( \d+| [a-z]| usd| eur| jpy| ytd)*$
personal any     <birth>(?!.* (flag|type|status|verified|source|format)$)
ordinary time    .
secret   text    ^encrypted (?!(at|on|by|flag)$)
ordinary any     <quality>( code| level| \d+| [a-z])*$|<time>$|\b(gl|ledger) account
personal any     <identity>(?!.* (<key>|key)$)|<identity> (number|no) key$
ordinary number  [^s]s$|<key>$|<measure>.* <channel><end>
personal any     mail id$|^(\w )?login( id)?$|^((to )?b?cc|(\w+ )?reply ?to|(from|to)( formatted| number)?)$
personal text    <network> (user |oauth (\d )?)?u?id$
ordinary any     <key>$|^id (?!token)|\b(address|addr|card) key$|<secret> (name|symbol)$
secret   number  (<password>|\bpin)<end>
personal number  (<phone>|<channel>|\bip( address)?)<end>
ordinary number  .
secret   any     <secret>|<password>|\b(pin|pass)<end>|<grants> (code|key|hash|digest|string)s?<end>|\w encrypted$
secret   secrets ^(hashed )?(key|code|value|hash|digest|identifier)<end>
ordinary uuid    .
ordinary any     <thing>( display)?( <name>| kana| カナ)+( \d+)?$|^nome (d[aeo] )?<thing>|\b(grid|h \d) cell$
personal any     <contact>|<phone>|(<channel>|\bhp|\bss)<end>|<full_name>|^(?!name|nm)(<name>|sei|担当者)<end>
personal any     (<person>|<role>|<name_part>) ((detail|info|legal)s? )?<name>|^<name> (d[aeo] |of )?(<person>|<role>)
personal any     (者|人|자) <name><end>
personal text    \w(?<!account) (name|nm)<end>|(<person>|<role>).* <name>|^name .*(<person>|<role>)|\bemergency \d number
personal any     <role>( \d+| list)?$|(ed ?by|ing user)$|\b(sent|assigned|forwarded) (to|from)$|<person> (sei|login|handle)$|\bname 0\d$
personal text    (<someone>(?<!s)|\bcontact|(ed|deliver|ship|bill) to|(?<!sort)(?<!order)(?<!group) by)( \d+)?$
personal any     <network>( account| handle| name| profile| url| link| user)*$
personal people  <name>|\b(first|middle|last|given|alias|aliases|flat|building|line \d)$|^numero$|\b(document|policy) (number|no)$
personal contacts ^(number|numero|no|num|value|unit|house|line)<end>
personal text    (ed|sent) as$|(<someone>|<role>) (string|identity)$
ordinary impersonal .
ordinary any     [^\x00-\x7f]
ordinary modelled key$
ordinary any     (<person>|<role>|<filled_in>|<time>|account) (key|code|number|num|no|hash)$|^(key|code|number|name)$|(ids?|ed)$
ordinary any     (?!(key|code)s?\b)<thing>|<quality>|<measure>|<plain>
secret   text    (key|hash)s?$
personal text    .
    {% endset %}
    {{ return(rules) }}
{% endmacro %}
